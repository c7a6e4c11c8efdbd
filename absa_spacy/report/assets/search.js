// Filters the tables of themes, and searches all sentences.
const searchSection = document.getElementById("search");
const searchForm = searchSection.querySelector(".filters");
const searchResults = searchSection.querySelector(".sentences");
const showSearchSentences = createSentenceList(searchResults, true);
const COUNT_KEYS = ["neutralCount", "complaintCount", "praiseCount"]; // indexed by stance

function updateSearch() {
  const query = searchForm.elements.query.value.trim();
  const stance = searchForm.elements.stance.value;
  const matchesQuery = compileQuery(query);
  for (const table of searchSection.querySelectorAll(".theme-table")) {
    for (const row of table.tBodies[0].rows) {
      const theme = figures.themes[row.dataset.id];
      const phrases = [...theme.terms, ...theme.problems, ...theme.compliments].map(([text]) => text);
      const hasStance = stance === "all" || theme[COUNT_KEYS[stance]] > 0;
      row.classList.toggle("filtered-out", !hasStance || ![theme.name, ...phrases].some(matchesQuery));
    }
    table.classList.toggle("filtered-out", !table.querySelector("tbody tr:not(.filtered-out)"));
  }
  searchResults.hidden = !query;
  showSearchSentences(query ? selectSentences({ theme: "all", stance, query }) : []);
}

addFilterListener(searchForm, updateSearch);
updateSearch();
document.body.classList.add("scripted");
