"""Editing classes: undo, reloads and two tabs, against a stand-in for the browser's store."""

import json
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from recognizer import InputError
from recognizer.teaching import file_format
from recognizer.teaching.editing import history
from recognizer.teaching.editing.workbench import MAX_CLASSES, Workbench
from recognizer.teaching.examples import Example
from tests.symbols import drawn

FILES = Path(__file__).with_name("files")
TICKS = [Example.of(drawn("tick", seed)) for seed in range(6)]

names = st.sampled_from(["star", "moon", "sun", "<b>☂</b>"])
ticks = st.sampled_from(TICKS)
indices = st.integers(0, 11)
tabs = st.integers(0, 1)


class Browser:
    """Does what store.js does."""

    def __init__(self, records=()):
        self.records, self.head, self.is_full = dict(records), "", False

    def answer(self, request):
        report = {"turn": request["turn"], "head": self.head, "records": None, "problem": None}
        write = request.get("write", {})
        if self.head == request["head"] and write:
            if self.is_full:
                return report | {"head": None, "problem": "QuotaExceededError"}
            for key in write["remove"]:
                self.records.pop(key, None)
            self.records.update(write["put"])
            report["head"] = self.head = write["head"]
        elif self.head not in (request["head"], write.get("head")):
            report["records"] = list(self.records.items())
        return report if write or report["records"] is not None else None

    def settle(self, *benches):
        for bench in benches * 2:
            while report := self.answer(bench.sync.request()):
                bench.sync.receive(report)

    def tab(self):
        self.settle(bench := Workbench())
        return bench


def shown(bench):
    return [(one.name, list(one.examples)) for one in bench.classes.values()]


def id_of(bench, name):
    return next(one.id for one in bench.classes.values() if one.name == name)


def pick(choices, index):
    return list(choices)[index % len(choices)]


@pytest.fixture
def browser():
    return Browser()


@pytest.fixture
def bench(browser):
    bench = browser.tab()
    bench.open([("star", TICKS[0]), ("star", TICKS[1]), ("moon", TICKS[2]), ("sun", None)])
    browser.settle(bench)
    return bench


class OneTab(RuleBasedStateMachine):
    """The page must behave as a plain list of snapshots would, whenever it is reloaded."""

    def __init__(self):
        super().__init__()
        self.browser = Browser()
        self.bench = self.browser.tab()
        self.past, self.now, self.future, self.saved = [], [], [], []

    def expect(self, classes):
        if classes != self.now:
            self.past, self.now, self.future = [*self.past, self.now], classes, []

    def expect_changed(self, index, *classes):
        at = index % len(self.now)
        self.expect([*self.now[:at], *classes, *self.now[at + 1 :]])

    @rule(name=names)
    def add_class(self, name):
        if name in dict(self.now):
            with pytest.raises(InputError, match="already"):
                self.bench.add_class(name)
        else:
            self.bench.add_class(name)
            self.expect([*self.now, (name, [])])

    @rule(items=st.lists(st.tuples(names, ticks), min_size=1, max_size=4))
    def open(self, items):
        def joined(classes):
            for name, tick in items:
                classes[name] = list(dict.fromkeys([*classes.get(name, []), tick]))
            return list(classes.items())

        after = joined(dict(self.now))
        new = sum(len(own) for _, own in after) - sum(len(own) for _, own in self.now)
        assert self.bench.open(items) == new
        self.expect(after)
        if after == joined({}):
            self.saved = after

    @precondition(lambda self: self.now)
    @rule(index=indices, tick=ticks)
    def add_example(self, index, tick):
        name, own = pick(self.now, index)
        assert self.bench.add_examples(pick(self.bench.classes, index), [tick]) == (tick not in own)
        self.expect_changed(index, (name, list(dict.fromkeys([*own, tick]))))

    @precondition(lambda self: self.now)
    @rule(index=indices, name=names)
    def rename(self, index, name):
        old, own = pick(self.now, index)
        if name != old and name in dict(self.now):
            with pytest.raises(InputError, match="already"):
                self.bench.rename(pick(self.bench.classes, index), name)
        else:
            self.bench.rename(pick(self.bench.classes, index), name)
            self.expect_changed(index, (name, own))

    @precondition(lambda self: self.now)
    @rule(index=indices, which=indices)
    def remove_twice(self, index, which):
        (name, own), class_id = pick(self.now, index), pick(self.bench.classes, index)
        if which < len(own):
            for _ in range(2):
                self.bench.remove_example(class_id, own[which].id)
            self.expect_changed(index, (name, own[:which] + own[which + 1 :]))
        else:
            for _ in range(2):
                self.bench.remove_class(class_id)
            self.expect_changed(index)

    @rule()
    def remove_all(self):
        self.bench.remove_all()
        self.expect([])

    @rule(times=st.integers(1, 4))
    def undo(self, times):
        for _ in range(times):
            assert bool(self.bench.undo()) == bool(self.past)
            if self.past:
                self.future, self.now = [*self.future, self.now], self.past.pop()

    @rule()
    def redo(self):
        assert bool(self.bench.redo()) == bool(self.future)
        if self.future:
            self.past, self.now = [*self.past, self.now], self.future.pop()

    @rule()
    def save(self):
        items = file_format.loads(self.bench.file_text())
        assert items == [(name, one) for name, own in self.now for one in (None, *own)]
        self.bench.mark_saved(self.bench.history.fingerprint)
        self.saved = self.now

    @rule()
    def reload(self):
        self.browser.settle(self.bench)
        self.bench = self.browser.tab()

    @invariant()
    def shows_what_is_expected(self):
        assert shown(self.bench) == self.now
        assert self.bench.is_unsaved == (self.now not in ([], self.saved))


class TwoTabs(RuleBasedStateMachine):
    """Whatever order their messages take, an example goes only if a tab saw it and removed it."""

    def __init__(self):
        super().__init__()
        self.browser = Browser()
        self.tabs = [self.browser.tab(), self.browser.tab()]
        self.late, self.kept, self.made = [], set(), 0

    @rule(tab=tabs, name=names, by_file=st.booleans())
    def add(self, tab, name, by_file):
        bench, self.made = self.tabs[tab], self.made + 1
        example = Example.of(drawn("box", self.made))
        if by_file or not bench.classes:
            bench.open([(name, example)])
        else:
            bench.add_examples(pick(bench.classes, self.made), [example])
        self.kept.add(example)

    @rule(tab=tabs, index=indices, name=names)
    def rename(self, tab, index, name):
        if (bench := self.tabs[tab]).classes and name not in dict(shown(bench)):
            bench.rename(pick(bench.classes, index), name)

    @rule(tab=tabs, index=indices, how=st.sampled_from(["class", "all", "undo", "redo"]))
    def take_away(self, tab, index, how):
        before = self.examples(bench := self.tabs[tab])
        if how == "class" and bench.classes:
            bench.remove_class(pick(bench.classes, index))
        else:
            {"undo": bench.undo, "redo": bench.redo}.get(how, bench.remove_all)()
        self.kept -= before - self.examples(bench)

    @rule(tab=tabs, fate=st.sampled_from(["heard", "heard", "lost", "late", "full"]))
    def exchange(self, tab, fate):
        sync, self.browser.is_full = self.tabs[tab].sync, fate == "full"
        if report := self.browser.answer(sync.request()):
            if fate == "late":
                self.late.append((sync, report))
            elif fate != "lost":
                sync.receive(report)

    @precondition(lambda self: self.late)
    @rule()
    def hear_late(self):
        sync, report = self.late.pop()
        sync.receive(report)

    def examples(self, bench):
        return {example for _, own in shown(bench) for example in own}

    def teardown(self):
        self.browser.is_full = False
        for bench in self.tabs:
            bench.mark_saved("")  # any edit retries a write that failed
        self.browser.settle(*self.tabs)
        reloaded = self.browser.tab()
        assert reloaded.history == self.tabs[0].history == self.tabs[1].history
        assert self.examples(reloaded) >= self.kept
        while reloaded.undo():
            assert all(name in names.elements for name, _ in shown(reloaded))
        assert shown(reloaded) == []


TestOneTab, TestTwoTabs = OneTab.TestCase, TwoTabs.TestCase
TestOneTab.settings = TestTwoTabs.settings = settings(max_examples=60, stateful_step_count=40)


def test_a_name_that_is_reused_does_not_merge_two_classes(bench):
    before = shown(bench)
    bench.remove_class(id_of(bench, "star"))
    bench.rename(id_of(bench, "moon"), "star")
    bench.undo()
    bench.undo()
    assert shown(bench) == before


def test_an_example_added_while_another_tab_removes_or_renames_its_class_is_kept(browser, bench):
    other = browser.tab()
    bench.remove_class(id_of(bench, "star"))
    bench.rename(id_of(bench, "moon"), "luna")
    other.add_examples(id_of(other, "star"), [TICKS[3]])
    other.add_examples(id_of(other, "moon"), [TICKS[4]])
    browser.settle(bench, other)
    assert shown(bench) == [("luna", [TICKS[2], TICKS[4]]), ("sun", []), ("star", [TICKS[3]])]


def test_undo_never_takes_back_a_step_that_this_tab_has_not_seen(browser, bench):
    other = browser.tab()
    other.add_class("comet")
    bench.undo()
    browser.settle(other, bench)
    assert [name for name, _ in shown(bench)] == ["star", "moon", "sun", "comet"]
    assert bench.sync.refusals == ["Another tab made a change first, so Undo did nothing."]


@pytest.mark.parametrize("others", [[], ["comet"]])
def test_an_open_page_keeps_its_work_when_the_site_data_is_cleared(browser, bench, others):
    before = shown(bench)
    browser.records, browser.head = {}, ""
    other = browser.tab()
    other.open((name, None) for name in others)
    browser.settle(other, bench)
    assert shown(browser.tab()) == [(name, []) for name in others] + before


def test_a_damaged_record_costs_at_most_its_own_example(browser, bench):
    bench.rename(id_of(bench, "moon"), "luna")
    bench.remove_class(id_of(bench, "sun"))
    bench.rename(id_of(bench, "star"), "sun")
    browser.settle(bench)
    for key, text in browser.records.items():
        damaged = Browser(browser.records | {key: text[:-9]})
        opened = damaged.tab()
        assert opened.sync.unreadable == [key]
        assert opened.support.size == 3 - ("strokes" in text)
        opened.add_class("comet")
        damaged.settle(opened)
        assert damaged.records[key] == text[:-9]
        while opened.undo():
            assert len(opened.support.classes) == len(opened.classes)


def test_a_store_of_the_first_version_opens_whole_in_two_tabs_at_once():
    old = json.loads((FILES / "browser-store-v1.json").read_bytes())
    old.sort(key=lambda record: (record["time"], record["turn"]))
    browser = Browser((record["key"], record["text"]) for record in old)
    both = [Workbench(), Workbench()]
    for bench in both:
        bench.sync.receive(browser.answer(bench.sync.request()))
    both[1].rename(id_of(both[1], "zigzag"), "wave")
    browser.settle(*both)

    reloaded = browser.tab()
    sizes = [(name, len(own)) for name, own in shown(reloaded)]
    assert sizes == [
        ("wave", 0),
        ("arrow", 2),
        ("✓ да", 2),
        ("<b>箱</b>", 2),
        ("not yet taught", 0),
    ]
    items = file_format.loads(reloaded.file_text())
    assert items[4:] == file_format.loads((FILES / "taught-v1.json").read_bytes())
    assert not {record["key"] for record in old} & browser.records.keys()
    assert [step.title for step in reloaded.history.steps] == ["rename “zigzag” to “wave”"]


def test_old_steps_and_what_they_removed_leave_the_browser(browser, bench):
    star = id_of(bench, "star")
    bench.remove_class(id_of(bench, "moon"))
    for number in range(history.MAX_STEPS):
        bench.rename(star, str(number))
    browser.settle(bench)
    assert not any("moon" in text for text in browser.records.values())
    reloaded = browser.tab()
    assert len(list(iter(reloaded.undo, None))) == history.MAX_STEPS
    assert shown(reloaded) == [("star", TICKS[:2]), ("sun", [])]

    reloaded.remove_all()
    reloaded.forget_history()
    browser.settle(reloaded)
    assert browser.records == {}


def test_the_last_removal_can_be_undone_however_large(bench, monkeypatch):
    monkeypatch.setattr(history, "MAX_HIDDEN", 2)
    before = shown(bench)
    bench.remove_all()
    assert (bench.undo().title, bench.undo(), shown(bench)) == ("remove all", None, before)


def test_what_is_past_the_limit_is_refused_whole(bench):
    before = bench.history
    with pytest.raises(InputError, match="holds up to"):
        bench.open((str(number), None) for number in range(MAX_CLASSES))
    assert bench.history is before


def test_only_the_class_that_changed_is_fitted_again(bench):
    before = bench.support.classes
    bench.rename(id_of(bench, "star"), "stella")
    bench.add_examples(id_of(bench, "moon"), [TICKS[3]])
    assert bench.support.classes["stella"] is before["star"]
    assert bench.support.classes["moon"].examples == (TICKS[2], TICKS[3])
