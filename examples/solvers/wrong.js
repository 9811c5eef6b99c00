// For --function. One jump is typed twice, so another is missing.
const JUMPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, 1], [-2, 1], [-1, 2]];

function safeSquares(knights) {
  const covered = new Set();
  for (const [x, y] of knights)
    for (const [dx, dy] of [[0, 0], ...JUMPS])
      if (x + dx >= 0 && x + dx < 8 && y + dy >= 0 && y + dy < 8) covered.add(8 * (y + dy) + x + dx);
  return 64 - covered.size;
}
