// Shows the Markdown that the builder writes as headings, lists and tables. It makes only elements
// of its own choice and text nodes, so a site's text stays text, and nothing is loaded.
const FENCE = /^(`{3,}|~{3,})/;
const HEADING = /^(#{1,6}) +(.*)/;
const LIST_ITEM = /^([-*+]|\d{1,9}[.)])( +|$)/;
const TABLE_RULE = /^\|[-:| ]+\|$/;
const RULE = /^(\*{3,}|-{3,})$/;
const DEEPEST = 20; // Lists and quotations that are nested deeper are shown as source.
// The lengths are bounded, so that an opening sign with no end costs little.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[!-/:-@[-`{-~])/,
    /(?<ticks>`{1,10})(?<code>.{1,2000}?)\k<ticks>(?!`)/,
    /(?<picture>!?)\[(?<label>(?:\\.|!\[[^\]]{0,300}\]|[^[\]\\]){0,500})\]\((?<address>(?:\\.|[^\s()\\]|\([^\s()]{0,200}\)){0,2000})\)/,
    /(?<signs>\*{1,3}|~~)(?<stressed>[^\s*](?:\\.|[^\\]){0,1000}?)(?<!\s)\k<signs>(?!\*)/,
    /(?<lineBreak><br>|\\?\n)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);
const STRESSES = { "*": "em", "**": "strong", "***": "strong", "~~": "s" };

function drawInline(text, depth = 0) {
  const nodes = [];
  let end = 0;
  for (const found of depth < DEEPEST ? text.matchAll(INLINE) : []) {
    nodes.push(text.slice(end, found.index), drawSpan(found.groups, depth + 1));
    end = found.index + found[0].length;
  }
  const fragment = new DocumentFragment();
  for (const node of [...nodes, text.slice(end)]) fragment.append(node);
  return fragment;
}

function drawSpan({ escaped, code, picture, label, address, signs, stressed }, depth) {
  if (escaped) return escaped;
  if (code) return make("code", "", code);
  if (signs) return make(STRESSES[signs], "", drawInline(stressed, depth));
  if (label === undefined) return make("br");
  const content = [picture && say("Picture"), picture && label && ": ", drawInline(label, depth)];
  const className = picture ? "picture" : "";
  return outerLink(address.replace(/\\(.)/g, "$1"), className, ...content);
}

/** Returns the blocks that these lines make, each with the number of its first line. */
function readBlocks(lines, depth = 0) {
  const blocks = [];
  for (let at = 0; at < lines.length; ) {
    if (!lines[at].trim()) {
      at += 1;
      continue;
    }
    const [element, end] = readBlock(lines, at, depth);
    blocks.push({ line: at, element });
    at = end;
  }
  return blocks;
}

/** Returns the number of the first line after `start` that does not pass the test. */
function endOf(lines, start, belongs) {
  let end = start + 1;
  while (end < lines.length && belongs(lines[end])) end += 1;
  return end;
}

/** Returns the block that starts at a line, and the number of the line after it. */
function readBlock(lines, at, depth) {
  const line = lines[at];
  const fence = line.match(FENCE)?.[1];
  if (fence) {
    const end = endOf(lines, at, (each) => !each.startsWith(fence));
    return [make("pre", "", lines.slice(at + 1, end).join("\n")), end + 1];
  }
  const [, level, title] = line.match(HEADING) ?? [];
  // The dialog's own title is an h2.
  if (level) return [make(`h${Math.min(level.length + 2, 6)}`, "", drawInline(title)), at + 1];
  if (RULE.test(line)) return [make("hr"), at + 1];
  if (line.startsWith("|") && TABLE_RULE.test(lines[at + 1] ?? "")) return readTable(lines, at);
  if (LIST_ITEM.test(line)) return readList(lines, at, depth);
  if (line.startsWith(">")) {
    const end = endOf(lines, at, (each) => each.startsWith(">"));
    const quoted = lines.slice(at, end).map((each) => each.replace(/^> ?/, ""));
    return [drawNested("blockquote", quoted, depth), end];
  }
  const end = endOf(lines, at, (each) => each.trim() && !LIST_ITEM.test(each) && !FENCE.test(each));
  return [make("p", "", drawInline(lines.slice(at, end).join("\n"))), end];
}

function drawNested(tagName, lines, depth) {
  if (depth >= DEEPEST) return make(tagName, "", make("pre", "", lines.join("\n")));
  const parent = make(tagName);
  for (const { element } of readBlocks(lines, depth + 1)) parent.append(element);
  return parent;
}

function readList(lines, at, depth) {
  const isNumbered = (line) => /^\d/.test(line);
  const first = lines[at];
  const element = make(isNumbered(first) ? "ol" : "ul");
  while (LIST_ITEM.test(lines[at] ?? "") && isNumbered(lines[at]) === isNumbered(first)) {
    const indent = lines[at].match(LIST_ITEM)[0].length;
    const end = endOf(lines, at, (each) => !each.trim() || each.startsWith(" ".repeat(indent)));
    const inside = lines.slice(at, end).map((each) => each.slice(indent));
    const item = element.appendChild(drawNested("li", inside, depth));
    if (isNumbered(first)) item.value = parseInt(lines[at], 10);
    at = end;
  }
  return [element, at];
}

function cellsOf(line) {
  const cells = line.replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
}

function readTable(lines, at) {
  const end = endOf(lines, at, (each) => each.startsWith("|"));
  const table = make("table");
  lines.slice(at, end).forEach((line, number) => {
    if (number === 1) return;
    const row = table.appendChild(make("tr"));
    for (const cell of cellsOf(line)) row.append(make(number ? "td" : "th", "", drawInline(cell)));
  });
  // A wide table scrolls by itself, by touch or by the arrow keys.
  return [Object.assign(make("div", "table", table), { tabIndex: 0 }), end];
}
