from bot.showing.appearances import MAX_REVISIONS, Appearances


def shown(*revisions_and_times):
    appearances = Appearances()
    for revision, time in revisions_and_times:
        appearances.record_sent(revision, time - 0.1)
        appearances.record_confirmed(revision, time)
    return appearances


def test_a_revision_is_new_until_the_window_has_passed_since_discord_confirmed_it():
    appearances = shown((5, 10.0))
    assert appearances.is_new(5, 10.29, 0.3)
    assert not appearances.is_new(5, 10.31, 0.3)


def test_later_revisions_do_not_make_an_earlier_one_new_again():
    assert not shown((5, 10.0), (6, 11.0)).is_new(5, 11.1, 0.3)


def test_drawing_a_revision_again_does_not_make_it_new_again():
    assert not shown((5, 10.0), (5, 11.0)).is_new(5, 11.1, 0.3)


def test_a_revision_that_was_skipped_appears_with_the_next():
    assert shown((4, 9.0), (6, 10.0)).is_new(5, 10.1, 0.3)


def test_an_edit_that_is_never_confirmed_holds_presses_back_for_a_bounded_time():
    appearances = Appearances()
    appearances.record_sent(5, 10.0)
    assert appearances.is_new(5, 11.0, 0.3)
    assert not appearances.is_new(5, 11.3, 0.3)


def test_what_an_earlier_process_showed_is_not_made_new_by_the_first_edit_after_a_restart():
    appearances = Appearances()
    appearances.record_found(5)
    appearances.record_sent(6, 10.0)
    assert not appearances.is_new(5, 10.1, 0.3)
    assert appearances.is_new(6, 10.1, 0.3)


def test_nothing_is_new_at_a_pace_of_zero():
    assert not shown((5, 10.0)).is_new(5, 9.99, 0)


def test_a_long_game_in_one_message_keeps_only_the_latest_revisions():
    assert len(shown(*((number, number) for number in range(500)))._latest) == MAX_REVISIONS
