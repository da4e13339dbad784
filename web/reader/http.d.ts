export * from "../../bindings/js/src/http.js";
