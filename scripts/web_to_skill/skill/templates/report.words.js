// The report's own words. Each is an element that holds its text in every language.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const root = document.documentElement;
const SKILL_LANGUAGE = root.lang;

/** Returns an element for a text that is given in every language, or as one plain string. */
function phrase(texts, tagName = "span") {
  const element = document.createElement(tagName);
  if (typeof texts !== "string") Object.assign(element.dataset, texts);
  element.textContent = texts[root.lang] ?? texts;
  return element;
}

/** Returns what `phrase` does, with each name between backticks shown as code. */
function phraseWithCode(texts) {
  const element = phrase(texts);
  element.className = "with-code";
  showText(element, element.textContent);
  return element;
}

function showText(element, text) {
  const parts = element.classList.contains("with-code") ? text.split(/`(\w+)`/) : [text];
  element.replaceChildren(...parts.map((part, at) => (at % 2 ? make("code", "", part) : part)));
}

/** Returns a message in every language, with its {fields} filled in. */
function wordings(template, values = {}) {
  const filled = (text) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const texts = Object.entries(data.words[template]);
  return Object.fromEntries(texts.map(([language, text]) => [language, filled(text)]));
}

/** The builder finds the texts to translate by this function's name, so give it a literal. */
const say = (template, values, tagName) => phrase(wordings(template, values), tagName);

function showLanguage(language) {
  root.lang = language;
  for (const element of document.querySelectorAll("[data-en]")) {
    showText(element, element.dataset[language]);
  }
  const [lang, textContent] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  Object.assign(byId("language"), { lang, textContent, hidden: false });
  const title = document.querySelector("h1").textContent;
  document.title = say("{title}: skill report", { title }).textContent;
}
