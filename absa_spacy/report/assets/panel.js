// The panel of sentences. While it is open it has a history entry, so that Back closes it.
const VISIBLE_CHIP_COUNT = 4;
const dialog = document.querySelector("dialog");
const panelForm = dialog.querySelector(".filters");
const showPanelSentences = createSentenceList(dialog.querySelector(".sentences"), false);
let selection; // the argument of `selectSentences`
let isClosing = false;
let wasJustOpened = false; // by the current series of clicks
let pointerTargets = [];

/** Renders a filter button for each of `phrases`, which are the most frequent of `totalCount`. */
function renderPhrases(phrases, key, stance, totalCount = phrases.length) {
  const buttons = phrases.map(([text, count], index) =>
    createButton("chip", { key, index, filterStance: stance }, isolateText(text), ` (${formatNumber(count)})`),
  );
  const collapsed = createElement("span", "", ...joinNodes(buttons.slice(VISIBLE_CHIP_COUNT), " "));
  if (totalCount > phrases.length) collapsed.append(` and ${formatNumber(totalCount - phrases.length)} rarer`);
  const expandButton = createButton("expand", {}, "more");
  collapsed.hidden = phrases.length > VISIBLE_CHIP_COUNT;
  expandButton.hidden = !collapsed.hidden;
  expandButton.addEventListener("click", () => {
    collapsed.hidden = false;
    expandButton.hidden = true;
    buttons[VISIBLE_CHIP_COUNT].focus();
  });
  const nodes = [...buttons.slice(0, VISIBLE_CHIP_COUNT), collapsed, expandButton];
  return createElement("span", "chips", ...joinNodes(nodes, " "));
}

function renderThemeFigures(theme) {
  const formatShare = (count) => `${formatNumber(count)} of ${formatCount(figures.reviewCount, "review")} `;
  const rows = [
    ["Complaints", formatShare(theme.complaintCount), renderPhrases(theme.problems, "opinion", COMPLAINT)],
    ["Praise", formatShare(theme.praiseCount), renderPhrases(theme.compliments, "opinion", PRAISE)],
    ["Neutral only", formatShare(theme.neutralCount)],
  ];
  if (theme.terms.length) rows.push(["Terms", renderPhrases(theme.terms, "term", "all", theme.termCount)]);
  return rows.flatMap(([name, ...value]) => [createElement("dt", "", name), createElement("dd", "", ...value)]);
}

function updatePanel() {
  panelForm.elements.stance.value = selection.stance;
  for (const chip of dialog.querySelectorAll("dl .chip")) {
    const { key, index, filterStance } = chip.dataset;
    chip.ariaPressed = selection[key] === index && (key === "term" || selection.stance === filterStance);
  }
  const labels = { group: figures.groups[selection.group], period: figures.periods[selection.period] };
  const removeButtons = Object.entries(labels)
    .filter(([, label]) => label !== undefined)
    .map(([key, label]) => {
      const button = createButton("chip removable", { key }, `Only ${label}`);
      button.title = "Remove this filter";
      return button;
    });
  dialog.querySelector(".active-filters").replaceChildren(...removeButtons);
  showPanelSentences(selectSentences(selection));
}

function openPanel(initialSelection) {
  selection = { ...initialSelection, query: "" };
  const theme = figures.themes[selection.theme];
  dialog.querySelector("h2").textContent = theme?.name ?? "Reviews with no topic or opinion";
  dialog.querySelector("dl").replaceChildren(...(theme ? renderThemeFigures(theme) : []));
  panelForm.querySelector("fieldset").hidden = !theme;
  panelForm.elements.query.value = "";
  updatePanel();
  dialog.showModal();
  dialog.querySelector(".panel").scrollTop = 0;
  dialog.querySelector(".close").focus();
}

/** Leaves the panel's history entry, once. The popstate listener then closes the dialog. */
function requestClose() {
  if (isClosing || !history.state?.selection) return;
  isClosing = true;
  history.back();
}

function toggleFilter(chip) {
  const { key, index, filterStance } = chip.dataset;
  if (index === undefined || chip.ariaPressed === "true") {
    selection[key] = undefined;
  } else {
    Object.assign(selection, { term: undefined, opinion: undefined, [key]: index, stance: filterStance });
  }
  updatePanel();
  if (!chip.isConnected) panelForm.elements.query.focus();
}

addFilterListener(panelForm, () => {
  const { query, stance } = panelForm.elements;
  if (stance.value !== selection.stance) selection.opinion = undefined; // its index is relative to the stance
  Object.assign(selection, { query: query.value, stance: stance.value });
  updatePanel();
});

// The second click of a double-click lands on the dialog that the first click opened, so it is discarded.
for (const type of ["mousedown", "click"]) {
  document.addEventListener(
    type,
    (event) => {
      if (event.detail <= 1) wasJustOpened = false;
      if (!wasJustOpened) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}

document.addEventListener("click", ({ target, detail }) => {
  const opener = target.closest("[data-theme]");
  if (!opener || detail > 1) return; // the first click of this double-click closed the panel
  history.pushState({ selection: { ...opener.dataset } }, "");
  openPanel(history.state.selection);
  wasJustOpened = true;
});

// A text selection that crosses the panel's edge also fires a click whose target is the backdrop.
dialog.addEventListener("pointerdown", ({ target }) => (pointerTargets = [target]));
dialog.addEventListener("pointerup", ({ target }) => pointerTargets.push(target));
dialog.addEventListener("click", ({ target }) => {
  const isBackdropClick = [target, ...pointerTargets].every((element) => element === dialog);
  if (isBackdropClick || target.closest(".close")) requestClose();
  if (target.closest(".chip")) toggleFilter(target.closest(".chip"));
});
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  requestClose();
});

addEventListener("popstate", ({ state }) => {
  isClosing = false;
  if (state?.selection) openPanel(state.selection);
  else dialog.close();
});
if (history.state) history.replaceState(null, ""); // after a reload, the file may hold other themes
