// Usage: npm run dev -- URL, with the URL that `lavish serve` printed.
// Serves the page from its sources, built again at each reload, and passes all else on to that server.
import { createServer, request as forward } from "node:http";
import { buildAssets } from "./assets.js";

if (!process.argv[2]) {
  console.error("usage: npm run dev -- URL");
  process.exit(2);
}
const lavish = new URL(process.argv[2]);
let assets = [];

/** Only our own Host and Origin become the server's, so it still refuses those of other sites. */
function pass(request, response) {
  const own = `127.0.0.1:${server.address().port}`;
  const headers = { ...request.headers };
  if (headers.host === own) headers.host = lavish.host;
  if (headers.origin === `http://${own}`) headers.origin = lavish.origin;
  const onward = forward(lavish.origin, { path: request.url, method: request.method, headers }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode, reply.headers));
  });
  request.pipe(onward).on("error", () => response.destroy());
  response.on("close", () => onward.destroy());
}

const server = createServer(async (request, response) => {
  if (request.url === "/") {
    assets = await buildAssets({ isForDebugging: true }).catch(({ message }) => [
      { path: "/", type: "text/plain; charset=utf-8", data: message },
    ]);
  }
  const asset = assets.find(({ path }) => path === request.url);
  if (asset) response.writeHead(200, { "Content-Type": asset.type }).end(asset.data);
  else pass(request, response);
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/${lavish.search}`));
