// The peer of `make bench`: two-seat Dice and Liar's Dice on boardgame.io, stored in PostgreSQL by bgio-postgres.

const { PostgresStore } = require("bgio-postgres");
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const BOXES = 13;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function worth(dice, card) {
  const counts = UPPER.map((_, face) => dice.filter((die) => die === face + 1).length);
  const most = Math.max(...counts);
  const joker = most === 5 && "five_of_a_kind" in card;
  const run = (length) => counts.map((count) => Math.min(count, 1)).join("").includes("1".repeat(length));
  return {
    ...Object.fromEntries(UPPER.map((box, face) => [box, counts[face] * (face + 1)])),
    three_of_a_kind: most >= 3 ? sum(dice) : 0,
    four_of_a_kind: most >= 4 ? sum(dice) : 0,
    full_house: joker || (most === 3 && counts.includes(2)) ? 25 : 0,
    small_straight: joker || run(4) ? 30 : 0,
    large_straight: joker || run(5) ? 40 : 0,
    five_of_a_kind: most === 5 ? 50 : 0,
    chance: sum(dice),
  };
}

const total = (card) => sum(Object.values(card)) + (sum(UPPER.map((box) => card[box] ?? 0)) >= 63 ? 35 : 0);

function roll({ G, random }, { hold }) {
  if (!G.rollsLeft || hold.length === 5 || (hold.length && !G.dice.length)) return INVALID_MOVE;
  G.dice = random.D6(5).map((face, position) => (hold.includes(position) ? G.dice[position] : face));
  G.rollsLeft -= 1;
}

function score({ G, playerID, events }, { category, confirm_zero }) {
  const card = G.cards[playerID];
  const points = worth(G.dice, card)[category];
  if (!G.dice.length || category in card || !(points > 0 || (points === 0 && confirm_zero))) return INVALID_MOVE;
  card[category] = points;
  Object.assign(G, { dice: [], rollsLeft: 3 });
  events.endTurn();
}

const dice = {
  name: "dice",
  // Undo would store a copy of the state for each move of a turn, and Dice has no undo.
  disableUndo: true,
  setup: () => ({ cards: [{}, {}], dice: [], rollsLeft: 3 }),
  moves: { roll, score },
  endIf: ({ G }) => (G.cards.every((card) => Object.keys(card).length === BOXES) ? { totals: G.cards.map(total) } : undefined),
};

function bid({ G, events }, { quantity, face }) {
  const last = G.bids.at(-1) ?? { quantity: 2, face: 0 };
  const isRaise = quantity > last.quantity || (quantity === last.quantity && face > last.face);
  if (!isRaise || quantity > 10 || face < 1 || face > 6) return INVALID_MOVE;
  G.bids.push({ quantity, face });
  events.endTurn();
}

function challenge({ G, playerID }) {
  if (!G.bids.length) return INVALID_MOVE;
  const { quantity, face } = G.bids.at(-1);
  const onesWild = G.bids.every((each) => each.face !== 1);
  const count = G.hands.flat().filter((die) => die === face || (onesWild && die === 1)).length;
  G.winner = String(count < quantity ? playerID : 1 - playerID);
}

const liarsDice = {
  name: "liars_dice",
  disableUndo: true,
  setup: ({ random }) => ({ hands: [random.D6(5), random.D6(5)], bids: [], winner: null }),
  moves: { bid, challenge },
  playerView: ({ G, playerID }) => ({ ...G, hands: G.hands.map((hand, seat) => (G.winner || String(seat) === playerID ? hand : null)) }),
  endIf: ({ G }) => (G.winner ? { winner: G.winner } : undefined),
};

const db = new PostgresStore(process.env.DATABASE_URL, { logging: false });
const server = Server({ games: [dice, liarsDice], db, origins: [Origins.LOCALHOST] });
// `run` takes only a port, and the benchmark must stay on loopback.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(Number(process.env.PORT));
