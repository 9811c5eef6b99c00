// For --stream: a bitboard on each line in, a count on each line out.
const FILE_A = 0x0101010101010101n;
const sideways = (b, files, edge) => BigInt.asUintN(64, (b << files) & ~edge) | ((b & ~edge) >> files);
const count = (b) => {
  const one = sideways(b, 1n, FILE_A), two = sideways(b, 2n, FILE_A * 3n);
  const covered = BigInt.asUintN(64, b | (one << 16n) | (one >> 16n) | (two << 8n) | (two >> 8n));
  return 64 - covered.toString(2).replaceAll("0", "").length;
};
console.log(require("fs").readFileSync(0, "utf8").trim().split("\n").map(BigInt).map(count).join("\n"));
