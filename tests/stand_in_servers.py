"""Stand-ins on loopback for the model hub, and for a proxy that has NLTK's server behind it."""

import hashlib
import io
import shutil
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from referee.knowledge.cross_encoder import CROSS_ENCODER
from referee.knowledge.embeddings import MODEL
from referee.knowledge.models import WEIGHTS_FILE

NLTK_INDEX = "http://nltk.invalid/index.xml"


class _Server(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.asked = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Quiet(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Hub(_Server):
    """Serves the real models, at their pinned revisions alone. Weights stall after a first part until `flowing`."""

    def __init__(self):
        super().__init__(_HubHandler)
        self.flowing = threading.Event()
        self.flowing.set()
        self.files = {
            f"/{model.name}/resolve/{model.revision}/{name}": (model.on_disk() / name, model.revision)
            for model in (MODEL, CROSS_ENCODER)
            for name in (*model.files, WEIGHTS_FILE)
        }


class _HubHandler(_Quiet):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        if self.path not in self.server.files:
            return self.send_error(404)
        file, revision = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(file.stat().st_size))
        self.send_header("ETag", hashlib.sha1(self.path.encode()).hexdigest())
        self.send_header("X-Repo-Commit", revision)
        self.end_headers()
        return file

    def do_GET(self):
        if file := self.do_HEAD():
            with file.open("rb") as source, suppress(OSError):
                self.wfile.write(source.read(100_000_000))
                if file.name == WEIGHTS_FILE:
                    self.server.flowing.wait(120)
                shutil.copyfileobj(source, self.wfile)


class NltkProxy(_Server):
    """Its WordNet has one file. With another `status` than 200, it refuses the archive."""

    def __init__(self, status=200):
        super().__init__(_NltkHandler)
        self.status = status
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("wordnet/data.noun", "nouns")
        self.archive = packed.getvalue()
        self.index = (
            '<nltk_data><packages><package id="wordnet" name="WordNet" subdir="corpora" unzip="0" unzipped_size="5" '
            f'size="{len(self.archive)}" url="http://nltk.invalid/wordnet.zip" '
            f'checksum="{hashlib.md5(self.archive).hexdigest()}" '
            f'sha256_checksum="{hashlib.sha256(self.archive).hexdigest()}"/></packages><collections/></nltk_data>'
        ).encode()


class _NltkHandler(_Quiet):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200 if self.path == NLTK_INDEX else self.server.status)
        self.end_headers()
        self.wfile.write(self.server.index if self.path == NLTK_INDEX else self.server.archive)
