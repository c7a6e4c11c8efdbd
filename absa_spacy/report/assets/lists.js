// Renders lists of sentences. The text of reviews goes only into text nodes.
const PAGE_SIZE = 20;
// Indexed by stance.
const STANCE_LABELS = ["Neutral", "Complaint", "Praise", "Mixed"];
const STANCE_CLASSES = ["", "negative", "positive", ""];

const formatNumber = (count) => count.toLocaleString("en");
const formatCount = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
const joinNodes = (nodes, separator) => nodes.flatMap((node, index) => (index ? [separator, node] : [node]));

function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Wraps `text`, so that a right-to-left script in it does not reorder the figures beside it. */
const isolateText = (text) => createElement("bdi", "", text);

function createButton(className, dataset, ...children) {
  const button = createElement("button", className, ...children);
  button.type = "button";
  Object.assign(button.dataset, dataset);
  return button;
}

/** Splits `text` into nodes at the boundaries of `spans`. Where they overlap, a term is marked. */
function highlightSpans(text, spans) {
  const offsets = new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const boundaries = [...offsets].sort((first, second) => first - second);
  return boundaries.slice(1).map((end, index) => {
    const start = boundaries[index];
    const tags = spans.filter((span) => span.start <= start && end <= span.end).map(({ tag }) => tag);
    const segment = text.slice(start, end);
    return tags.length ? createElement(tags.includes("mark") ? "mark" : "em", "", segment) : segment;
  });
}

/** Renders one result of `selectSentences`. With `linksThemes`, its caption names its themes. */
function renderSentence({ sentence, mentions }, linksThemes) {
  const stance = mentions.reduce((bits, mention) => bits | mention.stance, 0);
  const themeIds = linksThemes ? [...new Set(mentions.map(({ themeId }) => themeId))] : [];
  const caption = [
    mentions.length > 0 && createElement("strong", "", STANCE_LABELS[stance]),
    ...themeIds.map((theme) => createButton("name", { theme, stance: "all" }, figures.themes[theme].name)),
    `Row ${formatNumber(sentence.row)}`,
    sentence.group >= 0 && isolateText(figures.groups[sentence.group]),
    sentence.date,
    sentence.rating && `rated ${sentence.rating}`,
  ];
  const spans = mentions.flatMap((mention) => mention.spans);
  return createElement(
    "li",
    STANCE_CLASSES[stance],
    createElement("blockquote", "", ...highlightSpans(sentence.text, spans)),
    createElement("p", "note", ...joinNodes(caption.filter(Boolean), " · ")),
  );
}

/** Returns a function that shows results of `selectSentences` in `container`, a page at a time. */
function createSentenceList(container, linksThemes) {
  const list = container.querySelector(".quotes");
  const status = container.querySelector("[role=status]");
  const moreButton = container.querySelector(".show-more");
  let matches = [];
  function appendPage() {
    const page = matches.slice(list.children.length, list.children.length + PAGE_SIZE);
    const items = page.map((match) => renderSentence(match, linksThemes));
    list.append(...items);
    moreButton.hidden = list.children.length === matches.length;
    return items[0];
  }
  moreButton.addEventListener("click", () => {
    const firstItem = appendPage();
    firstItem.tabIndex = -1;
    firstItem.focus();
  });
  return (newMatches) => {
    matches = newMatches;
    const reviewCount = new Set(matches.map(({ sentence }) => sentence.row)).size;
    status.textContent = matches.length
      ? `${formatCount(matches.length, "sentence")} from ${formatCount(reviewCount, "review")}.`
      : "No sentence matches.";
    list.replaceChildren();
    appendPage();
  };
}

/** Calls `listener` whenever a control of the filter form changes. */
function addFilterListener(form, listener) {
  form.addEventListener("input", listener);
  form.addEventListener("submit", (event) => event.preventDefault());
}
