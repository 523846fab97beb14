// The least that a live feed can be. It has no tokens, stores nothing, and cannot resume.
const clients = new Set();
const server = require("node:http").createServer(async (request, response) => {
  if (request.method === "GET") {
    clients.add(response.on("close", () => clients.delete(response)));
    response.writeHead(200, { "Content-Type": "text/event-stream" }).write('data: {"type":"ready"}\n\n');
    return;
  }
  const { unit, values } = await require("node:stream/consumers").json(request);
  const update = { type: "update", unit, property: "count", value: values.count, at: new Date() };
  const event = `data: ${JSON.stringify(update)}\n\n`;
  clients.forEach((client) => client.write(event));
  response.end("[]");
});
server.listen({ host: "127.0.0.1", port: 0, backlog: 1024 }, () => {
  console.log(`Ready at http://127.0.0.1:${server.address().port}/`);
});
