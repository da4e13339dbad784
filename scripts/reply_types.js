// Prints the TypeScript types of the API's replies, from its description in web/openapi.json.

import { readFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const api = JSON.parse(readFileSync(new URL("../web/openapi.json", import.meta.url), "utf8"));
const replies = Object.entries(api.components.schemas).filter(([name]) => !/Parameter$/.test(name));
const types = await openapiTS({
  openapi: api.openapi,
  info: api.info,
  components: { schemas: Object.fromEntries(replies) },
});
console.log("// `npm run types` writes this file from web/openapi.json. Do not edit it.\n");
console.log(astToString(types).trimEnd());
