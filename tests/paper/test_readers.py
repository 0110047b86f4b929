"""Where the readers come from, and what is done without one."""

import http.server
import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import onnxruntime
import yaml

from papers import RAID, drawn

PUBLISHED = "/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/main/"


@contextmanager
def stand_in_for_hugging_face(files):
    """Gives its address, and the list of what is fetched from it."""
    fetched = []

    class Hub(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            body = files.get(self.path.removeprefix(PUBLISHED))
            self.send_response(404 if body is None else 200)
            self.send_header("X-Repo-Commit", "1" * 40)
            self.send_header("ETag", f'"{len(body or b"")}"')
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            return body or b""

        def do_GET(self):
            fetched.append(self.path.removeprefix(PUBLISHED))
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", fetched
        finally:
            server.shutdown()


def import_with_hub(address, home):
    drawn().save("card.png")
    settings = {"HF_ENDPOINT": address, "HF_HOME": str(home / "hub"), "NO_PROXY": "127.0.0.1"}
    own = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("HF_", "PLAYAID_"))
    }
    words = [sys.executable, "-m", "playaid", "import", "card.png", "--game", "game"]
    ran = subprocess.run(words, env=own | settings, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def as_published(models):
    """The publisher keeps the alphabet beside the model, where the wheel's copy has it inside."""
    (model,) = models.glob("*rec*.onnx")
    alphabet = onnxruntime.InferenceSession(model).get_modelmeta().custom_metadata_map["character"]
    settings = {"PostProcess": {"name": "CTCLabelDecode", "character_dict": alphabet.split("\n")}}
    before, _, after = model.read_bytes().rpartition(b"character")
    return {
        "inference.onnx": before + b"forgotten" + after,
        "inference.yml": yaml.dump(settings).encode(),
    }


def test_the_model_is_downloaded_once(paper, models):
    with stand_in_for_hugging_face(as_published(models)) as (address, fetched):
        assert "Tesseract alone" not in import_with_hub(address, paper.home)
    assert paper.rows == [RAID]
    assert sorted(name for name in fetched if "inference" in name) == [
        "inference.onnx",
        "inference.yml",
    ]
    assert "Tesseract alone" not in import_with_hub(address, paper.home)  # With the server gone.


def test_where_it_cannot_be_had_tesseract_reads_alone_and_says_so(paper):
    with stand_in_for_hugging_face({}) as (address, _):
        said = import_with_hub(address, paper.home)
    assert "Read with Tesseract alone" in said
    assert "could not be downloaded" in said
    assert paper.rows == [RAID]


def test_the_flag_names_the_folder_before_the_variable_does(paper, models, monkeypatch):
    monkeypatch.setenv("PLAYAID_MODELS", "nowhere")
    drawn().save("card.png")
    assert "Tesseract alone" not in paper.add("card.png", "--models", models)
    assert "models are not in nowhere" in paper.add("card.png")


def test_without_tesseract(paper, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "Read with PP-OCR alone" in paper.add_picture(drawn())
    assert paper.rows == [RAID]


def test_with_no_reader(paper, monkeypatch):
    monkeypatch.setenv("PATH", "")
    drawn().save("card.png")
    assert "Install Tesseract" in paper.refusal("card.png", "--models", "nowhere")


def test_a_model_that_is_damaged(paper):
    (paper.home / "rec.onnx").write_text("Not Found")
    drawn().save("card.png")
    assert "rec.onnx is not a model" in paper.refusal("card.png", "--models", ".")
