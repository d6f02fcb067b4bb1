// The addresses behind each finding of the verdict, and the last check's questions.
function drawFindings() {
  for (const finding of document.querySelectorAll(".finding")) {
    const { rows, cut, unnamed } = data.named[finding.dataset.number];
    const few = rows.length <= 6 ? 6 : 3;
    const draw = (number) => drawRow(number, { tags: false });
    // What has no remedy needs no attention.
    finding.append(list(rows, draw, finding.querySelector(".remedy") ? few : 0));
    const notes = [
      cut &&
        say("So that this file can be mailed, {cut} more are not named. report --whole names all.", {
          cut,
        }),
      unnamed &&
        say("Files of your own folder that were kept back are not named: {unnamed}.", { unnamed }),
    ];
    finding.append(...notes.filter(Boolean).map((note) => make("p", "quiet", note)));
  }
}

async function copyCommand(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  // A file, or a page on plain HTTP, may have no clipboard object. The selection serves then.
  const written = navigator.clipboard?.writeText(code.textContent) ?? Promise.reject();
  const bySelection = () => document.execCommand("copy");
  if (!(await written.then(() => true, bySelection))) return;
  button.replaceChildren(say("Copied"));
  setTimeout(() => button.replaceChildren(say("Copy")), 2000);
}

/** One of a question's results. A correction has no row, and nor has a page that is now gone. */
function drawCited({ place, row: number, anchor, section, line, is_correction }, rank) {
  const row = data.rows[number];
  const content = row
    ? [savedText(number, line), section && section !== row.title && ` › ${section}`]
    : [section, is_correction && tag(say("correction"))];
  const cited = make(
    "li",
    "row",
    ...content,
    place === rank && tag(say("expected")),
    row && make("div", "", original(row, anchor)),
  );
  return Object.assign(cited, { value: place });
}

/** Returns one line of Markdown as a reader sees it. It may be an item of a list, or a table's row. */
function drawPassage(markdown) {
  const line = markdown.replace(/^((>|#{1,6}|[-*+]) )+/, "");
  const isRow = /^\|.*[|…]$/.test(line);
  return drawInline(isRow ? cellsOf(line).join(" · ") : line);
}

function drawMiss(miss, findingNumber) {
  const statement = byId(`finding-${findingNumber}`)?.querySelector("h4");
  const link = statement && make("a", "jump", phrase({ ...statement.dataset }));
  if (link) link.href = `#finding-${findingNumber}`;
  return [
    make("p", "remedy", phraseWithCode(miss.why), " ", phraseWithCode(miss.remedy)),
    link && make("p", "", say("See:"), " ", link),
    miss.expected && make("p", "quiet", say("Expected:"), " ", phrase(miss.expected)),
    miss.passage && make("p", "quiet", say("Came:"), " ", drawPassage(miss.passage)),
  ];
}

function drawQuestion({ question, passed, rank, came, miss, finding }) {
  const judged = passed ? tag(say("passed"), "good") : tag(say("failed"), "bad");
  const results = came.map((cited) => drawCited(cited, rank));
  return make(
    "div",
    `question ${passed === false ? "bad" : ""}`,
    make("h3", "", question, passed === null ? tag(say("not judged")) : judged),
    ...(miss ? drawMiss(miss, finding) : []),
    came.length ? make("ol", "", ...results) : make("p", "quiet", say("Nothing came back.")),
  );
}

function drawCheck() {
  const hasFailed = (question) => question.passed === false;
  const failedFirst = data.questions.sort((a, b) => hasFailed(b) - hasFailed(a));
  byId("check").append(list(failedFirst, drawQuestion, 20));
}
