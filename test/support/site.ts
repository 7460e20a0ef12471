import { once } from "node:events";
import http from "node:http";
import { onTestFinished } from "vitest";

/** A web server on loopback, for the length of one test. */
export async function serve(answer) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return { port, origin: `http://127.0.0.1:${port}`, requests };
}
