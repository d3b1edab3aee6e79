from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from avatars_hanim.planning import ACTIONS, Offer, Plan, Question, Refusal, person
from avatars_hanim.words import (
    MAX_SENTENCE_CHARACTERS,
    Dialogue,
    built_in_vocabulary,
    measures,
    plan_command,
)
from avatars_hanim.words.syntax.lexicon import wordings
from network_layer.client.telling import MAX_COMMAND_CHARACTERS
from network_layer.kinds.voices import MAX_SAID_CHARACTERS
from park_world import Spot
from tests.avatars_hanim.words.lodge import (
    BLUE,
    BOB,
    DAVID,
    NORM,
    PITCHER,
    RED,
    SARAH,
    WAITER,
    lodge,
    outline,
)

VOCABULARY = built_in_vocabulary()


def told(figure, *sentences, situation=None, speaker=""):
    dialogue = Dialogue(VOCABULARY)
    return [dialogue.hear(s, situation or lodge(), figure, speaker) for s in sentences][-1]


def test_going_to_bed_from_a_chair_is_the_papers_five_steps():
    plan = told(DAVID, "go to bed")
    assert outline(plan) == ["stand", "go_to ladder", "climb ladder", "go_to bed", "sit bed"]
    assert [task.after for task in plan.tasks] == [(), (0,), (1,), (2,), (3,)]


def test_a_sitter_drinks_without_getting_up_but_stands_for_what_is_out_of_reach():
    assert outline(told(SARAH, "drink")) == ["pick_up glass-1", "drink glass-1"]
    far = outline(told(SARAH, "pick up the green glass"))
    assert far == ["stand", "go_to glass-3", "pick_up glass-3"]


def test_any_seat_is_ones_own_if_that_is_about_as_near():
    left = lodge({NORM: {"posture": "standing", "on": ""}})
    assert outline(told(BOB, "sit down", situation=left))[-1] == "sit chair-3"
    assert outline(told(BOB, "sit on the nearest chair", situation=left))[-1] == "sit chair-2"


@pytest.mark.parametrize("answer", ["the blue one", "Blue.", "blue glass, please", "Norm's"])
def test_an_answer_goes_on_from_the_question(answer):
    plan = told(BOB, "pick up the glass and give it to the waiter", answer)
    assert outline(plan) == ["go_to glass-2", "pick_up glass-2", "go_to waiter", "give waiter"]


def test_every_choice_of_a_question_answers_it():
    for sentence in ("pick up the glass", "follow", "give the pitcher", "wvae", "greet her"):
        question = told(BOB, sentence)
        assert question.choices
        for choice in question.choices:
            assert isinstance(told(BOB, sentence, choice), Plan), (sentence, choice)


def test_two_questions_are_answered_in_turn():
    plan = told(BOB, "give the glass", "the red one", "to David")
    assert (plan.tasks[-1].item, plan.tasks[-1].target) == (RED, DAVID)


def test_a_question_can_be_dropped_passed_over_or_answered_badly():
    assert isinstance(told(BOB, "pick up the glass", "never mind"), Refusal)
    assert outline(told(BOB, "pick up the glass", "wave")) == ["wave"]
    assert isinstance(told(BOB, "pick up the glass", "the purple one"), Question)
    assert outline(told(BOB, "sit donw", "Yes!"))[-1].startswith("sit")
    assert isinstance(told(BOB, "sit donw", "no", "yes"), Refusal)


def test_with_nobody_chosen_it_asks_who_and_then_remembers():
    assert isinstance(told("", "wave"), Question)
    assert told("", "wave", "Norm").actor == NORM
    assert told("", "tell David to wave", "bow").actor == DAVID


def test_it_and_her_last_from_one_sentence_to_the_next():
    plan = told(BOB, "look at the blue glass", "wave at Sarah", "give it to her")
    assert (plan.tasks[-1].item, plan.tasks[-1].target) == (BLUE, SARAH)


def test_me_is_the_speakers_own_figure():
    assert outline(told(WAITER, "bring me the pitcher", speaker=BOB))[-1] == "give bob"
    assert outline(told(WAITER, "come here", speaker=BOB)) == ["go_to bob"]
    assert "cannot see you" in told(WAITER, "follow me").text


def test_a_namesake_far_away_is_not_asked_about():
    other = person("far", "Norm", "chef", "park", Spot((0.0, 0.0, 0.0), 0.0))
    assert outline(told(BOB, "follow Norm", situation=lodge(more=[other]))) == ["follow norm"]
    near = replace(other, name="Norm Two", locale="lodge")
    assert outline(told(BOB, "follow norm two", situation=lodge(more=[near]))) == ["follow far"]


@pytest.mark.parametrize("sentence", ["greet Bob", "accept", "yes", "greet him back"])
@pytest.mark.parametrize("greeting", ["bow", "shake_hands"])
def test_a_greeting_is_answered_in_kind(sentence, greeting):
    beside = lodge({BOB: {"spot": Spot((-1.1, 0.0, -6.9), 0.0)}}, [Offer(BOB, SARAH, greeting)])
    assert outline(told(SARAH, sentence, situation=beside)) == ["stand", f"{greeting} bob"]


@pytest.mark.parametrize("sentence", ["accept", "take it", "take the glass", "accept the glass"])
def test_an_offered_glass_is_taken(sentence):
    offered = lodge({BLUE: {"on": BOB, "hand": "r"}}, [Offer(BOB, SARAH, "give", BLUE)])
    (task,) = told(SARAH, sentence, situation=offered).tasks
    assert (task.action, task.target, task.item, task.text) == ("reach", BOB, BLUE, "accept")


@pytest.mark.parametrize("sentence", ["decline", "no thanks", "refuse the blue glass"])
def test_an_offer_is_declined(sentence):
    offered = lodge({BLUE: {"on": BOB, "hand": "r"}}, [Offer(BOB, SARAH, "give", BLUE)])
    (task,) = told(SARAH, sentence, situation=offered).tasks
    assert (task.action, task.target, task.text) == ("stop", BOB, "decline")


def test_an_empty_pitcher_is_refilled_before_a_glass_is():
    dry = lodge({RED: {"level": 0.0}, PITCHER: {"level": 0.0, "on": WAITER, "hand": "r"}})
    plan = plan_command(VOCABULARY, dry, WAITER, "fill {thing}", thing=RED)
    assert outline(plan) == ["go_to tap", "pour tap", "go_to glass-1", "pour glass-1"]


def test_everyones_glasses_are_filled_but_for_the_full():
    plan = told(WAITER, "fill everyone's glasses", situation=lodge({RED: {"level": 1.0}}))
    poured = sorted(step for step in outline(plan) if step.startswith("pour"))
    assert poured == ["pour glass-2", "pour glass-3", "pour glass-4"]


def test_an_open_door_is_walked_through_and_a_held_glass_is_its_holders():
    changed = lodge({"lodge/door": {"level": 1.0}, RED: {"on": SARAH, "hand": "r"}})
    assert outline(told(BOB, "open the door and go out", situation=changed)) == ["go_to outside"]
    assert "Sarah is holding" in told(BOB, "take the red glass", situation=changed).text


def test_the_limits_are_the_networks_and_hold():
    assert MAX_SENTENCE_CHARACTERS == MAX_COMMAND_CHARACTERS
    assert measures.MAX_SAID_CHARACTERS == MAX_SAID_CHARACTERS
    assert "400 characters" in told(BOB, "wave " * 1_000_000).text
    assert "280 characters" in told(BOB, "say " + "a" * 281).text
    assert "64 steps" in told(BOB, "wave 10 times, " * 7).text
    assert "too many ways" in told(BOB, "go " * 130).text


WORDS = sorted(wordings(VOCABULARY).words)
USUAL = ("and", "while", "it", "the", "to", "Bob", "red glass", "pick up", "give", "sit", ",", '"')


@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(USUAL) | st.text(max_size=4), max_size=7))
def test_any_words_get_a_sound_plan_or_one_line(words):
    reply = told(SARAH, " ".join(words))
    if isinstance(reply, Plan):
        for number, task in enumerate(reply.tasks):
            assert task.action in ACTIONS
            assert all(earlier < number for earlier in task.after)
    else:
        assert len(reply.text.splitlines()) == 1
        assert "\x1b" not in reply.text


def test_coming_back_remembers_where_the_last_command_began():
    dialogue, things = Dialogue(VOCABULARY), {each.id: each for each in lodge().things}
    by_the_fire = lodge({BOB: {"spot": things["lodge/hearth"].stand}})
    dialogue.hear("go to the kitchen", by_the_fire, BOB)
    in_the_kitchen = lodge({BOB: {"spot": things["lodge/kitchen"].spot}})
    dialogue.hear("wave", in_the_kitchen, BOB)
    assert outline(dialogue.hear("come back", in_the_kitchen, BOB)) == ["go_to hearth"]
    assert isinstance(dialogue.hear("come back", in_the_kitchen, WAITER), Refusal)


def test_a_round_of_drinks_passes_over_whoever_has_no_glass():
    poured = [t.target for t in told(BOB, "pour everyone a drink").tasks if t.action == "pour"]
    assert sorted(poured) == [RED, BLUE, "lodge/glass-4"]


def test_asking_for_something_is_spoken_as_a_request():
    (task,) = told(BOB, "ask the waiter for a drink").tasks
    assert (task.target, task.text) == (WAITER, "May I have a drink, please?")


def test_the_lodges_waiter_does_what_the_plazas_cannot():
    plazas = replace(
        person("own", "Waiter", "waiter", "park", Spot((0.0, 0.0, 0.0), 0.0)), figure=""
    )
    both = replace(lodge(), things=(plazas, *lodge().things))
    assert told("", "Waiter, refill the red glass", situation=both).actor == WAITER
    assert isinstance(told("own", "refill the red glass", situation=both), Refusal)


@pytest.mark.parametrize("mark", ["\u0301", "\u02bc", "\u263a\ufe0f"])
def test_a_stray_accent_or_an_emoji_is_passed_over(mark):
    assert outline(told(BOB, f"wave {mark}")) == outline(told(BOB, "wave"))
    assert told(BOB, mark).text.startswith("Say what to do")
