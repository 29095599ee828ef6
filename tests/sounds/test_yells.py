import io

import av
import numpy as np
import pytest

from bot.sounds import yells

RATE = 48000
LEVELS = range(4)


def decode(clip):
    with av.open(io.BytesIO(clip)) as file:
        return np.concatenate([frame.to_ndarray() for frame in file.decode()], axis=1)


def seconds(clip):
    return decode(clip).shape[1] / RATE


def loudness(clip):
    """The power of the loudest 0.4 s, in dBFS."""
    energy = np.cumsum((decode(clip) ** 2).mean(axis=0), dtype=float)
    window = int(0.4 * RATE)
    return 10 * np.log10((energy[window:] - energy[:-window]).max() / window)


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_has_three_small_clips_in_discords_format(level):
    assert len(set(yells(level))) == 3
    for clip in yells(level):
        assert len(clip) < 30_000
        with av.open(io.BytesIO(clip)) as file:
            [audio] = file.streams
            assert file.format.name == "ogg"
            assert audio.codec_context.name == "opus"
            assert audio.rate == RATE
            assert audio.channels == 2
            durations = [packet.duration for packet in file.demux() if packet.size]
        assert set(durations[:-1]) == {0.02 * RATE}  # the last is trimmed


@pytest.mark.parametrize("level", LEVELS)
def test_clips_are_short_and_hurt_no_ears(level):
    for clip in yells(level):
        assert 0.5 < seconds(clip) < 4
        assert 20 * np.log10(np.abs(decode(clip)).max()) < -3
        assert -28 < loudness(clip) < -15


@pytest.mark.parametrize("measure", [seconds, loudness])
@pytest.mark.parametrize("level", LEVELS[1:])
def test_each_level_is_longer_and_louder_than_the_last(level, measure):
    assert min(map(measure, yells(level))) > max(map(measure, yells(level - 1)))
