// Beyond the package's public names, a site's worker uses this module and http.js.
export * from "../../bindings/js/src/listing.js";
