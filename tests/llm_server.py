"""A small stand-in for an LLM server, on loopback."""

import json
import math
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STALL = object()


def chat(content, finish_reason="stop", **more):
    content = content if content is None or isinstance(content, str) else json.dumps(content)
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **more}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}}


def answer(yes):
    """A reply whose first word is Yes with this probability."""
    status, body = chat("Yes, since" if yes >= 0.5 else "**No**. It", "length")
    tokens = [{"token": word, "logprob": math.log(chance)} for word, chance in (("Yes", yes), (" no", 1 - yes))]
    body["choices"][0]["logprobs"] = {"content": [{"token": "Yes", "logprob": 0, "top_logprobs": tokens}]}
    return status, body


def streamed(text, finish_reason="stop"):
    chunks = [{"choices": [{"index": 0, "delta": {"content": text[at : at + 3]}}]} for at in range(0, len(text), 3)]
    chunks += [{"choices": [{"index": 0, "delta": {}, "finish_reason": finish_reason}]}]
    chunks += [{"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}}]
    return 200, "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"


def failure(status, **error):
    return status, {"error": error}


class LlmServer(ThreadingHTTPServer):
    """`reply` is a status and a body, or a function from the request to those."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply = chat("Yes.")
        self.models = 200, {"data": [{"id": "small"}, {"id": "large"}]}
        self.requests, self.headers = [], []
        self.asked, self.closing = threading.Event(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.flags = ["--llm", "small", "--llm-url", self.url]
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(*self.server.models)

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(str(self.headers))
        self.server.asked.set()
        reply = self.server.reply(request) if callable(self.server.reply) else self.server.reply
        if reply is STALL:
            self.server.closing.wait(60)
        else:
            self._send(*reply)

    def _send(self, status, body):
        kind = "application/json" if isinstance(body, dict) else "text/html" if body[0] == "<" else "text/event-stream"
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write((json.dumps(body) if isinstance(body, dict) else body).encode())

    def log_message(self, *arguments):
        pass
