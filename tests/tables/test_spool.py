from hypothesis import given, settings
from hypothesis import strategies as st

from absa_spacy.tables.spool import Spool


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(st.integers()), st.integers(1, 4))
def test_a_spool_behaves_as_a_list_between_appends(items, chunk_size):
    spool = Spool(chunk_size=chunk_size)
    for count, item in enumerate(items, 1):
        spool.append(item)
        assert (len(spool), spool[0], spool[-1]) == (count, items[0], item)
    assert list(zip(spool, spool, strict=True)) == list(zip(items, items, strict=True))
