// The service worker. It answers from what updates.js has stored, and otherwise from the network.
// It is the same for every build, so which build is in use is never up to the browser.

const home = registration.scope;

async function answer(request, stored) {
  return (await stored.catch(() => undefined)) ?? fetch(request);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  // Whatever else lies under this address may be another site.
  if (address === home || address === `${home}index.html`) {
    event.respondWith(answer(request, caches.match(home, { cacheName: `${home} start` })));
  } else if (address.startsWith(`${home}build-`)) {
    event.respondWith(answer(request, caches.match(address)));
  }
});
