import inspect
import io
import json
from dataclasses import replace
from urllib.parse import parse_qsl
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer import InputError, Prediction
from recognizer.datasets.quickdraw import CATEGORIES
from recognizer.game import guesser, results, words
from recognizer.game.rules import Game, Outcome
from recognizer.game.setup import Setup
from recognizer.reports.class_scores import CLASS_SCORES
from recognizer.ui.game import view
from tests.samples import DOODLES

INK = [[[0, 9], [0, 9]]]


class Believes:
    """Stands in for the models: sees the same things in any ink."""

    def __init__(self, **chances):
        self.probabilities = np.array(
            [chances.get(word.replace(" ", "_"), 0) for word in CATEGORIES]
        )

    def predict(self, drawing):
        weights = {"cnn": 1.0} if drawing else {}
        return Prediction(
            CATEGORIES, self.probabilities, opinions={"cnn": self.probabilities}, weights=weights
        )


def started(models, *asked, **setup):
    game = Game(Setup(words=asked, **setup), models)
    game.start_round(0)
    return game


def wait(game, seconds, drawing=INK):
    """Let time pass as the page does, until the round ends."""
    round_, start = game.playing, game._now
    for tick in range(1, round(seconds * 4) + 1):
        game.update(round_.sheet, drawing, start + tick / 4)
    return round_


def test_the_word_lists_name_real_categories_once():
    listed = [word for group in words.ALIKE for word in group]
    assert len(listed) == len(set(listed))
    assert {*listed, *words.UNFIT_FOR_CHILDREN} <= set(CATEGORIES)


def test_guesses_come_best_first_at_a_human_pace_and_then_it_admits_being_stuck():
    game = started(Believes(cat=0.6, dog=0.3, bear=0.05, pig=0.001), "pig")
    assert wait(game, 1).guesser.said == []
    assert wait(game, 1).guesser.said == ["cat"]
    round_ = wait(game, 8)
    assert round_.guesser.said == ["cat", "dog", "bear"]
    assert round_.guesser.stuck
    assert not round_.guesser.has_more_to_say


def test_the_guesser_says_the_same_whatever_the_word():
    assert "word" not in inspect.signature(guesser.Guesser).parameters
    models = Believes(cat=0.5, dog=0.3, bear=0.2)
    said = [wait(started(models, word), 20).guesser.said for word in ("bear", "sun", "moon")]
    assert said == [["cat", "dog", "bear"]] * 3


@pytest.mark.parametrize("word", ["mug", "coffee cup"])
def test_saying_the_word_or_its_twin_wins(word):
    game = started(Believes(mug=0.3, coffee_cup=0.3, bucket=0.4), word, "sun")
    round_ = wait(game, 3)
    assert (round_.outcome, len(round_.guesser.said), game.score) == (Outcome.WON, 1, 1)
    assert game.playing is None
    assert game.seconds_left == 20


def test_the_bubble_follows_the_game_and_is_green_only_for_a_win():
    def bubble(game):
        element = ElementTree.fromstring(view.bubble_html(game))
        return element.text, "won" in element.get("class")

    game = started(Believes(cat=0.5, mug=0.3), "cup", "sun", "moon", mode="sprint")
    assert bubble(game) == ("…", False)
    wait(game, 1.5)
    assert bubble(game) == ("I see cat…", False)
    wait(game, 1.5)
    assert bubble(game) == ("Oh, I know, it's mug! That counts for cup.", True)
    wait(game, 3)
    assert bubble(game) == ("Or mug…", False)
    wait(game, 4)
    assert bubble(game) == ("I'm stuck. Can you add more?", False)
    game.skip(game.playing.sheet)
    assert bubble(game) == ("On to the next one.", False)


def test_unfit_words_are_not_said_or_shown_unless_allowed():
    models = Believes(rifle=0.6, broom=0.4)
    round_ = wait(started(models, "sun"), 20)
    assert round_.guesser.said == ["broom"]
    assert "rifle" not in results.other_guesses(round_)
    assert wait(started(models, "sun", for_children=False), 20).guesser.said == ["rifle", "broom"]


def test_the_clock_runs_out_with_no_ink_and_not_without_a_clock():
    round_ = wait(started(Believes(), "sun"), 25, drawing=[])
    assert (round_.outcome, round_.seconds) == (Outcome.TIMED_OUT, 20)
    assert wait(started(Believes(), "sun", timed=False), 99).outcome is None


def test_time_away_from_the_page_does_not_end_the_round():
    game = started(Believes(), "sun")
    game.update(game.playing.sheet, [], 600)
    assert game.seconds_left > 17


def test_late_ink_and_clicks_never_count_in_the_next_round():
    game = started(Believes(cat=1), "sun", "cat", mode="sprint")
    first = game.playing.sheet
    game.skip(first)
    game.skip(first)
    for now in range(1, 9):
        game.update(first, INK, now)
    assert (game.playing.word, game.playing.drawing, game.score) == ("cat", [], 0)


def test_a_sprint_has_one_clock_and_a_skip_costs_five_seconds():
    game = started(Believes(cat=1), "cat", "sun", "moon", "star", mode="sprint")
    won = wait(game, 2)
    game.skip(game.playing.sheet)
    assert game.seconds_left == 55 - won.seconds
    wait(game, 60)
    assert (game.is_over, game.score, len(game.rounds)) == (True, 1, 3)


def test_free_play_stands_by_a_guess_until_the_player_judges_it():
    game = started(Believes(cat=0.6, dog=0.4), mode="free")
    round_ = wait(game, 30)
    assert round_.guesser.said == ["cat"]
    game.judge(round_.sheet, "cat", right=False)
    assert wait(game, 2).guesser.said == ["cat", "dog"]
    game.judge(round_.sheet, "dog", right=True)
    game.finish()
    assert [(each.word, each.outcome) for each in game.rounds] == [("dog", Outcome.WON)]


@given(seed=st.integers(0, 10**6), level=st.sampled_from(words.LEVELS))
def test_a_deal_is_fit_for_children_never_repeats_and_travels_by_link(seed, level):
    setup = Setup("sprint", level, seed=seed)
    dealt = setup.deal()
    assert len({words.alike(word) for word in dealt}) == len(dealt) > 40
    assert not words.UNFIT_FOR_CHILDREN & set(dealt)
    assert Setup.from_query(dict(parse_qsl(setup.query()))).deal() == dealt
    assert len(replace(setup, mode="classic").deal()) == 6


def test_levels_follow_measured_accuracy_and_leave_out_what_the_models_miss(tmp_path):
    hits = {"sun": (99, 100), "cat": (80, 95), "dog": (60, 90), "blur": (20, 40)}
    scores = {word: {"samples": 100, "top_1": a, "top_3": b} for word, (a, b) in hits.items()}
    scores["rare"] = {"samples": 3, "top_1": 3, "top_3": 3}
    (tmp_path / CLASS_SCORES).write_text(json.dumps(scores))
    assert words.words_by_level(tmp_path) == {"easy": ["sun"], "normal": ["cat"], "hard": ["dog"]}


def test_a_link_typed_by_hand_works():
    setup = Setup.from_query({"words": "Star, the eiffel tower,,star", "clock": "off"})
    assert (setup.deal(), setup.timed) == (["star", "The Eiffel Tower"], False)
    assert Setup.from_query(dict(parse_qsl(setup.query()))) == setup


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"words": "sun,unicorn"}, "The link asks for 'unicorn', which is not one of the words."),
        ({"words": "sword"}, "The link asks for 'sword', which is not one of the words."),
        ({"mode": "chess"}, "The link says 'chess', not one of classic, sprint, free."),
        ({"level": "extreme"}, "The link says 'extreme', not one of easy, normal, hard."),
        ({"seed": "x"}, "The link's seed is not a whole number."),
    ],
)
def test_a_bad_link_names_the_cause(query, message):
    with pytest.raises(InputError) as refusal:
        Setup.from_query(query)
    assert str(refusal.value) == message


def test_a_link_may_allow_words_that_are_unfit_for_children():
    assert Setup.from_query({"words": "sword", "allow": "all"}).deal() == ["sword"]


def test_the_real_models_win_a_round_and_the_download_holds_the_drawing(doodles):
    game = started(doodles, "house")
    round_ = wait(game, 5, DOODLES["house"])
    assert game.is_over
    assert len(results.models_that_got_it(round_)) >= 3
    archive = ZipFile(io.BytesIO(results.drawings_zip(game.rounds)))
    assert json.loads(archive.read("drawings.ndjson"))["drawing"] == DOODLES["house"]
    assert doodles.predict(archive.read("1 house.png")).label == "house"
