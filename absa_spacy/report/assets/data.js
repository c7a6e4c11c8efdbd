// Parses the data that payload.py embeds, and filters it.
const COMPLAINT = 1; // the bits of a stance
const PRAISE = 2;

const readJson = (id) => JSON.parse(document.getElementById(id).textContent);
const figures = readJson("figures-json");

function parseMention([themeId, stance, term, opinionMask, score, ...offsets]) {
  const spans = [];
  for (let index = 0; index < offsets.length; index += 2) {
    spans.push({ start: offsets[index], end: offsets[index + 1], tag: index ? "em" : "mark" });
  }
  return { themeId, stance, term, opinionMask, score, spans };
}

const sentences = readJson("sentences-json").map(
  ([row, group, period, date, rating, isInEmptyReview, text, ...mentions]) => {
    return { row, group, period, date, rating, isInEmptyReview, text, mentions: mentions.map(parseMention) };
  },
);

const makeReviewKey = (sentence, mention) => `${sentence.row} ${mention.themeId}`;
let polarReviewKeys; // built on first use

/** Returns whether the review of `sentence` has no complaint and no praise in the theme of `mention`. */
function isNeutralOnly(sentence, mention) {
  polarReviewKeys ??= new Set(
    sentences.flatMap((other) => other.mentions.filter(({ stance }) => stance).map((polar) => makeReviewKey(other, polar))),
  );
  return !polarReviewKeys.has(makeReviewKey(sentence, mention));
}

const normalizeText = (text) => text.toLowerCase().replaceAll("’", "'");

/** Returns a predicate on a text: whether it contains every word of `query`. */
function compileQuery(query) {
  const words = normalizeText(query).split(/\s+/).filter(Boolean);
  return (text) => {
    const normalizedText = words.length ? normalizeText(text) : text;
    return words.every((word) => normalizedText.includes(word));
  };
}

/** `stance` is a form value: "all", "0" for neutral only, or a bit that the mention must have. */
function matchesStance(sentence, mention, stance) {
  return stance === "all" || (Number(stance) ? mention.stance & Number(stance) : isNeutralOnly(sentence, mention));
}

/** Returns whether `item` has the index that `selection` gives for each of `keys`, where it gives one. */
function matchesIndices(item, selection, keys) {
  return keys.every((key) => selection[key] === undefined || Number(selection[key]) === item[key]);
}

/**
 * Returns `{sentence, mentions}` for each sentence that `selection` matches, the highest score first.
 * `selection.theme` is a theme's id, "none" for the reviews with no statement, or "all".
 */
function selectSentences(selection) {
  const { theme, stance } = selection;
  const matchesQuery = compileQuery(selection.query);
  const matchesTheme = ({ themeId }) => theme === "all" || themeId === Number(theme);
  const matches = [];
  for (const sentence of sentences) {
    const mentions = sentence.mentions.filter(
      (mention) =>
        matchesTheme(mention) &&
        matchesStance(sentence, mention, stance) &&
        matchesIndices(mention, selection, ["term"]) &&
        (selection.opinion === undefined || mention.opinionMask & (1 << selection.opinion)),
    );
    const needsNoMention = theme === "none" ? sentence.isInEmptyReview : theme === "all" && stance === "all";
    if (!mentions.length && !needsNoMention) continue;
    if (matchesIndices(sentence, selection, ["group", "period"]) && matchesQuery(sentence.text)) {
      matches.push({ sentence, mentions, score: Math.max(0, ...mentions.map(({ score }) => score)) });
    }
  }
  return matches.sort((first, second) => second.score - first.score);
}
