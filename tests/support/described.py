"""Holds requests and replies against the OpenAPI description."""

import jsonschema


def closed(schema):
    """The same schema, in which an object may have only the keys that are described."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: closed(part) for key, part in schema.items()}
    if "type" in schema:
        for part in (result.get("items", {}), *result.get("properties", {}).values()):
            if part.keys() & {"$ref", "allOf", "oneOf", "properties"}:
                part["unevaluatedProperties"] = False
    return result


def validate(description, value, part):
    """`part` is a request body or a response of the description."""
    schema = {**part["content"]["application/json"]["schema"], "unevaluatedProperties": False}
    whole = closed({**schema, "components": description["components"]})
    jsonschema.Draft202012Validator(whole).validate(value)
