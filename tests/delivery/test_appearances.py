from bot.delivery.appearances import MAX_REVISIONS, confirmed, found, is_new, sent


def shown(*revisions_and_times):
    history = ()
    for revision, time in revisions_and_times:
        history = confirmed(sent(history, revision, time - 0.125), revision, time)
    return history


def test_a_revision_is_new_until_the_window_has_passed_since_discord_confirmed_it():
    assert is_new(shown((5, 10.0)), 5, 10.4, 0.5)
    assert not is_new(shown((5, 10.0)), 5, 10.5, 0.5)


def test_later_revisions_do_not_make_an_earlier_one_new_again():
    assert not is_new(shown((5, 10.0), (6, 11.0)), 5, 11.1, 0.3)


def test_drawing_a_revision_again_does_not_make_it_new_again():
    assert shown((5, 10.0), (5, 11.0)) == shown((5, 10.0))


def test_a_revision_that_was_skipped_appears_with_the_next():
    assert is_new(shown((4, 9.0), (6, 10.0)), 5, 10.1, 0.3)


def test_an_edit_that_is_never_confirmed_holds_presses_back_for_a_bounded_time():
    assert is_new(sent((), 5, 10.0), 5, 11.1, 0.3)
    assert not is_new(sent((), 5, 10.0), 5, 11.3, 0.3)


def test_a_late_confirmation_says_nothing_of_a_later_revision():
    history = confirmed(sent(sent((), 5, 10.0), 6, 20.0), 5, 20.1)
    assert [each.confirmed for each in history] == [True, False]


def test_what_an_earlier_process_showed_is_not_made_new_by_the_first_edit_after_a_restart():
    history = confirmed(sent(found(5), 6, 10.0), 6, 10.0)
    assert not is_new(history, 5, 10.1, 0.3)
    assert is_new(history, 6, 10.1, 0.3)


def test_a_revision_that_has_not_been_sent_is_not_new():
    assert not is_new(shown((5, 10.0)), 6, 10.0, 0.3)


def test_nothing_is_new_at_a_pace_of_zero():
    assert not is_new(shown((5, 10.0)), 5, 9.99, 0)


def test_a_long_game_in_one_message_keeps_only_the_latest_revisions():
    assert len(shown(*((number, number) for number in range(500)))) == MAX_REVISIONS
