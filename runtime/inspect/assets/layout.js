// Lays a graph out from the top down. Systems take the even rows. An edge has a
// stop in each row that it crosses, which keeps it clear of the boxes there, and
// its last stop holds its reason.

const gap = 14, rowGap = 24;
const sweeps = 8;

// groups splits systems into the sets that the edges among them connect.
export function groups(ids, systems) {
  const leader = new Map(ids.map((id) => [id, id]));
  const find = (id) => {
    while (leader.get(id) !== id) id = leader.get(id);
    return id;
  };
  for (const id of ids) {
    for (const { from } of systems[id].after ?? []) {
      if (leader.has(from)) leader.set(find(id), find(from));
    }
  }
  const sets = new Map();
  for (const id of ids) sets.set(find(id), [...(sets.get(find(id)) ?? []), id]);
  return [...sets.values()];
}

// layout places one group. The sizes are [width, height]; x is a centre, and y a top.
export function layout(ids, systems, boxSize, labelSize) {
  let rows = [];
  const boxes = new Map(), edges = [];
  const add = (row, [width, height]) => {
    const item = { row, width, height, x: 0, above: [], below: [] };
    (rows[row] ??= []).push(item);
    return item;
  };
  const after = new Map(ids.map((id) => [id, (systems[id].after ?? []).filter((e) => ids.includes(e.from))]));
  for (const [id, row] of rank(after)) {
    const box = add(row, boxSize);
    boxes.set(id, box);
    for (const { from, reason } of after.get(id)) {
      const stops = [boxes.get(from)];
      for (let row = stops[0].row + 1; row < box.row; row++) stops.push(add(row, row === box.row - 1 ? labelSize(reason) : [2, 0]));
      stops.push(box);
      for (let i = 1; i < stops.length; i++) {
        stops[i].above.push(stops[i - 1]);
        stops[i - 1].below.push(stops[i]);
      }
      edges.push({ from, to: id, reason, stops });
    }
  }

  rows = rows.filter(Boolean); // sinking may have emptied the first
  rows.forEach((row) => align(row, "above"));
  for (let i = 0; i < sweeps; i++) {
    rows.toReversed().forEach((row) => align(row, "below"));
    rows.forEach((row) => align(row, "above"));
  }

  const items = rows.flat();
  const left = items.reduce((x, item) => Math.min(x, item.x - item.width / 2), Infinity);
  let y = 0, width = 0;
  for (const row of rows) {
    const height = Math.max(...row.map((item) => item.height));
    for (const item of row) {
      Object.assign(item, { x: Math.round(item.x - left), y, rowHeight: height });
      width = Math.max(width, item.x + item.width / 2);
    }
    y += height + rowGap;
  }
  return { boxes, edges, width, height: y - rowGap };
}

// rank gives each system a row below all that it waits for. One that more edges
// leave than enter then sinks as far as it can, which shortens the edges.
function rank(after) {
  const rows = new Map(), later = new Map();
  for (const [id, edges] of after) {
    rows.set(id, Math.max(0, ...edges.map((e) => rows.get(e.from) + 2)));
    later.set(id, []);
    for (const e of edges) later.get(e.from).push(id);
  }
  for (const [id, next] of [...later].reverse()) {
    if (next.length > after.get(id).length) rows.set(id, Math.min(...next.map((n) => rows.get(n))) - 2);
  }
  return rows;
}

// align moves each item as near to its neighbours on one side as it can without
// overlap: items that would collide join a block, which moves as one.
function align(row, side) {
  for (const item of row) {
    item.wish = item[side].length > 0 ? item[side].reduce((sum, n) => sum + n.x, 0) / item[side].length : item.x;
  }
  row.sort((a, b) => a.wish - b.wish);
  const blocks = [];
  let offset = 0;
  for (const item of row) {
    item.offset = offset + item.width / 2;
    offset += item.width + gap;
    let block = { sum: item.wish - item.offset, items: [item] };
    while (blocks.length > 0 && shift(blocks.at(-1)) > shift(block)) {
      const before = blocks.pop();
      block = { sum: before.sum + block.sum, items: [...before.items, ...block.items] };
    }
    blocks.push(block);
  }
  for (const block of blocks) {
    for (const item of block.items) item.x = shift(block) + item.offset;
  }
}

const shift = (block) => block.sum / block.items.length;

// route returns an edge as an SVG path, with its arrowhead.
export function route({ stops }) {
  let x = stops[0].x, y = stops[0].y + stops[0].height;
  let path = `M${x},${y}`;
  for (const stop of stops.slice(1)) {
    const last = stop === stops.at(-1);
    // Edges arrive side by side, each under its own reason as far as the box reaches.
    const to = last ? stop.x + Math.max(-0.4, Math.min((x - stop.x) / stop.width / 2, 0.4)) * stop.width : stop.x;
    const top = last ? stop.y - 5 : stop.y, middle = (y + top) / 2;
    path += `C${x},${middle} ${to},${middle} ${to},${top}`;
    [x, y] = [to, last ? stop.y - 1 : stop.y + stop.rowHeight];
    path += `V${y}`;
  }
  return path + `m-4,-5l4,5l4,-5`;
}
