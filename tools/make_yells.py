"""Make the clips in bot/sounds. tools/README.md says what this needs; tools/check_yells.py checks the result."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import parselmouth
import pyloudnorm
from huggingface_hub import hf_hub_download
from parselmouth.praat import call
from piper import PiperVoice, SynthesisConfig

SOUNDS = Path(__file__).parents[1] / "bot" / "sounds"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
# Without a stress on its second half the voice swallows the R, and a recogniser hears a ruder word.
WORD = "fˈɑːɹkˌəl!"
RATE = 48000


@dataclass(frozen=True)
class Level:
    hold: float  # about how many seconds the "aa" gains
    pitch: float  # times the take's own
    drive: int  # dB
    room: str  # sox effects
    tail: float  # seconds for the room to die away
    loudness: float  # LUFS


@dataclass(frozen=True)
class Take:
    throat: float  # below 1, a bigger person
    hertz: float
    tune: tuple[float, float, float, float]  # the pitch at the start, middle and end of the vowel, and of the word


LEVELS = [
    Level(0.25, 1.00, 4, "reverb 15 50 30", 0.15, -23),
    Level(0.45, 1.06, 6, "reverb 30 50 60 100 20 -6", 0.35, -21.5),
    Level(0.65, 1.12, 8, "echo 0.8 0.8 220 0.07 reverb 45 50 80 100 20 -6", 0.60, -20),
    Level(0.85, 1.16, 9, "echo 0.8 0.8 280 0.1 560 0.05 reverb 65 50 100 100 20 -9", 1.10, -18.5),
]
TAKES = {
    "a": Take(1.00, 270, (0.85, 1.10, 1.05, 0.70)),
    "b": Take(0.88, 200, (0.85, 1.05, 1.15, 0.75)),
    "c": Take(0.92, 225, (1.00, 1.15, 1.00, 0.70)),
}


def speak() -> parselmouth.Sound:
    hf_hub_download("rhasspy/piper-voices", f"{MODEL}.json")
    voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", MODEL))
    # Without noise, each run says it the same way.
    config = SynthesisConfig(length_scale=1.3, noise_scale=0, noise_w_scale=0)
    samples = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(WORD)), config)
    return parselmouth.Sound(samples.astype(float), voice.config.sample_rate)


def vowel_of(word: parselmouth.Sound) -> tuple[float, float]:
    """When the first loud stretch starts and ends: it lies between the F and the K."""
    intensity = word.to_intensity()
    loud = intensity.values[0] > intensity.values.max() - 10
    start = np.argmax(loud)
    return intensity.xs()[start], intensity.xs()[start + np.argmin(loud[start:])]


def yell(word: parselmouth.Sound, level: Level, take: Take) -> parselmouth.Sound:
    """Hold the vowel and raise the pitch, leaving the consonants as they are."""
    word = word.copy()
    word.override_sampling_frequency(word.sampling_frequency * take.throat)
    start, end = vowel_of(word)
    manipulation = call(word, "To Manipulation", 0.01, 75, 600)

    tune = call("Create PitchTier", "tune", 0, word.duration)
    for moment, height in zip((start, (2 * start + end) / 3, end, word.duration), take.tune, strict=True):
        call(tune, "Add point", moment, take.hertz * level.pitch * height)
    call([tune, manipulation], "Replace pitch tier")

    # The R grows less than the "aa": too long it is a syllable of its own, and too short it is lost in the echo.
    stretch = call("Create DurationTier", "stretch", 0, word.duration)
    aa = 1 + level.hold / 0.1
    r = 1 + level.hold
    points = {start + 0.01: 1, start + 0.03: aa, start + 0.11: aa, start + 0.13: r, end: r, end + 0.02: 1}
    for moment, factor in points.items():
        call(stretch, "Add point", moment, factor)
    call([stretch, manipulation], "Replace duration tier")
    return call(manipulation, "Get resynthesis (overlap-add)")


def roughen(sound: parselmouth.Sound, level: Level) -> np.ndarray:
    """Give it the strain of a raised voice, and a room. The result is stereo."""
    raw = ["-t", "f32", "-r", str(round(sound.sampling_frequency)), "-c", "1", "-"]
    effects = f"gain -6 rate {RATE} highpass 120 equalizer 2500 1q 5 gain -n -3 overdrive {level.drive} 10 gain -6"
    effects += f" lowpass 8000 pad 0.05 {level.tail} channels 2 {level.room} reverse fade t {level.tail} reverse"
    samples = (sound.values[0] / np.abs(sound.values).max()).astype("f4").tobytes()
    result = subprocess.check_output(["sox", "-R", *raw, "-t", "f32", "-c", "2", "-", *effects.split()], input=samples)
    return np.frombuffer(result, "f4").reshape(-1, 2)


def save(samples: np.ndarray, level: Level, path: Path) -> None:
    samples = pyloudnorm.normalize.loudness(
        samples, pyloudnorm.Meter(RATE).integrated_loudness(samples), level.loudness
    )
    options = f"--quiet --raw --raw-rate {RATE} --raw-chan 2 --bitrate 48 --framesize 20 --padding 0 --serial 1"
    subprocess.run(
        ["opusenc", *options.split(), "-", path], input=(samples * 32767).astype("<i2").tobytes(), check=True
    )


def main() -> None:
    parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably(1)")  # its resynthesis draws on chance
    word = speak()
    for number, level in enumerate(LEVELS):
        for letter, take in TAKES.items():
            save(roughen(yell(word, level, take), level), level, SOUNDS / f"yell_{number}_{letter}.opus")


if __name__ == "__main__":
    main()
