"""The published scores that the tables show beside the measured ones."""

_IIM = {
    "m1/laptop14": 66.01,
    "m1/rest_total": 76.36,
    **{f"m1/twitter{fold}": 55.96 for fold in range(1, 11)},  # the mean of the ten folds
    "m2/res14": 75.62,
    "m2/res15": 65.63,
    "m3_v1/14lap": 68.51,
    "m3_v1/14res": 79.83,
    "m3_v1/15res": 70.35,
    "m3_v1/16res": 75.78,
}
PUBLISHED_SCORES = {
    **{("iim", dataset, "e2e_f1"): figure for dataset, figure in _IIM.items()},
    ("iim-ptr", "m1/laptop14", "e2e_f1"): 71.80,
    ("iim-no-iia", "m1/laptop14", "e2e_f1"): 63.86,
    ("iim-no-sam", "m1/laptop14", "e2e_f1"): 64.15,
    ("iim-no-gcn", "m1/laptop14", "e2e_f1"): 63.17,
    # The shared task's winners. The span extractor's own paper has no comparable figure.
    ("span_extractor", "semeval16/restaurants", "category_f1"): 73.03,
    ("span_extractor", "semeval16/restaurants", "review_polarity_accuracy"): 81.93,
}
