"""Pictures in, a video file out, through ffmpeg."""

import contextlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from alienwars3d.support.errors import InputError, cannot, is_dead_pipe
from alienwars3d.support.folders import move_over

RATE = 25
INSTALLERS = {"win32": "winget", "darwin": "brew"}
GET_FFMPEG = f"{INSTALLERS.get(sys.platform, 'apt')} install ffmpeg"
H264 = ("-vf", "vflip", "-pix_fmt", "yuv420p", "-crf", "20", "-preset", "veryfast")
PALETTE = (
    "vflip,scale=720:-1:flags=lanczos,split[a][b];[a]palettegen[p];"
    "[b][p]paletteuse=dither=bayer:bayer_scale=5"
)
OPTIONS = {
    ".mp4": (*H264, "-movflags", "+faststart"),
    ".mov": H264,
    ".mkv": H264,
    ".webm": ("-vf", "vflip", "-pix_fmt", "yuv420p", "-crf", "32", "-b:v", "0", "-cpu-used", "5"),
    ".gif": ("-vf", PALETTE),
}


def check(path: Path) -> None:
    if path.suffix.lower() not in OPTIONS:
        raise InputError(f"{path}: a video's name must end in {', '.join(OPTIONS)}")
    _ffmpeg()


def _ffmpeg() -> str:
    """Its whole path, since it runs in another folder, and Windows may know it as a .cmd file."""
    if not (program := shutil.which("ffmpeg")):
        raise InputError(f"making a video needs ffmpeg on the PATH: {GET_FFMPEG}")
    return str(Path(program).absolute())


@contextlib.contextmanager
def encoding(path: Path, size: tuple[int, int]) -> Iterator[Callable[[bytes], object]]:
    """Takes BGRA pictures, bottom row first.

    ffmpeg never sees the user's file name, in which it would read options and protocols. The
    finished video is moved into place, so a failure leaves an older one alone.
    """
    try:
        with (
            tempfile.TemporaryDirectory(dir=path.parent) as folder,
            tempfile.TemporaryFile() as log,
        ):
            draft = f"video{path.suffix.lower()}"
            source = f"-f rawvideo -pix_fmt bgra -s {size[0]}x{size[1]} -r {RATE} -i -".split()
            command = [_ffmpeg(), "-v", "error", *source, *OPTIONS[path.suffix.lower()], draft]
            ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log, cwd=folder)
            try:
                with ffmpeg:
                    assert ffmpeg.stdin
                    yield ffmpeg.stdin.write
            except OSError as error:
                if not is_dead_pipe(error):  # if ffmpeg has died, its own words say why
                    raise
            if ffmpeg.wait():
                log.seek(0)
                raise InputError(
                    f"ffmpeg failed: {log.read().decode(errors='replace').strip()[-300:]}"
                )
            move_over(Path(folder, draft), path)
    except OSError as error:
        raise cannot("write", path, error) from error
