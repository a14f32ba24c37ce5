from hypothesis import given
from hypothesis import strategies as st

from fusefuda.rooms.rules.names import distinct_name, name_key, visible_name
from fusefuda_protocol.limits import MAX_NAME

letters = st.one_of(st.sampled_from("aAａ 2\u200b\u3164\u0301"), st.characters(codec="utf-8"))


@given(st.lists(st.text(letters, max_size=MAX_NAME), max_size=8))
def test_any_wishes_give_names_that_fit_can_be_seen_and_differ(wishes):
    names = []
    for wish in wishes * 2:
        names.append(distinct_name(visible_name(wish) or "Guest", names))
    assert len(set(map(name_key, names))) == len(names)
    assert all(name_key(name) and len(name) <= MAX_NAME for name in names)
    assert all(distinct_name(name, names[:at]) == name for at, name in enumerate(names))


def test_names_in_any_script_stay_as_they_were_typed():
    names = ["千代", "שרה", "नीता", "नता", "👩‍🚀", "Zoë", "Zoe"]
    assert [distinct_name(visible_name(name), names[:at]) for at, name in enumerate(names)] == names


def test_a_name_of_nothing_but_blanks_and_marks_is_no_name():
    assert {visible_name(name) for name in ("\u200b", "\u3164 \u2800", "\u0301\u0301", "\u00ad\u3000")} == {
        ""
    }
