// Beyond the package's public names, a site's worker uses this module, http.js and lanes.js.
export * from "../../bindings/js/src/listing.js";
