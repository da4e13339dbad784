// What `moulin site` declares before the text of service_worker.js.
declare const workbox: {
  precaching: typeof import("workbox-precaching");
  routing: typeof import("workbox-routing");
};
declare const integrities: Record<string, string>;
declare const pageFolder: string;
