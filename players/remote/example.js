// A bot for Node, with no packages. It plays every game, over either protocol.
//
// node example.js 8000    is a web bot at http://127.0.0.1:8000/
// node example.js         is a program bot: it answers one request on standard input

const http = require("node:http");
const { text } = require("node:stream/consumers");

// Raise with an ace or a king, and otherwise go along.
function decide(pocket, actions, state) {
  if (actions.length === 0) return ""; // A finished hand, sent to learn from.
  const strong = /[AK]/.test(pocket);
  const wishes = strong ? ["raise", "bet"] : [];
  wishes.push("check", "call", "allin", "stand", "decline", "meld", "lay", "discard");
  const action = wishes.flatMap((wish) => actions.filter((one) => one.split(" ")[0] === wish))[0] ?? actions[0];
  const reason = strong ? "I hold a high card." : "I go along.";
  return state.startsWith("{") ? JSON.stringify({ action, reason }) : action;
}

if (process.argv[2]) {
  const server = http.createServer(async (request, response) => {
    const form = new URLSearchParams(await text(request).catch(() => ""));
    const actions = (form.get("actions") ?? "").split("\n").filter(Boolean);
    response.end(decide(form.get("pocket"), actions, form.get("state") ?? ""));
  });
  server.listen(Number(process.argv[2]), "127.0.0.1", () => {
    console.log(`http://127.0.0.1:${server.address().port}/`);
  });
} else {
  text(process.stdin).then((input) => {
    const [, pocket, , ...rest] = input.split("\n");
    const end = rest.indexOf("");
    console.log(decide(pocket, rest.slice(0, end), rest.slice(end + 1).join("\n")));
  });
}
