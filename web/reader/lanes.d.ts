export * from "../../bindings/js/src/lanes.js";
