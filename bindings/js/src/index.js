// The package in a browser or a worker. moulin.d.ts describes it.

export { connect } from "./connect.js";
export { open } from "./database.js";
export { ConnectionError, HostError, MoulinError } from "./errors.js";
export { localSource as blobSource } from "./local_source.js";
export { answerMessages } from "./messages.js";
export { siteSources, urlSource } from "./url_source.js";
