"""Runs mlx_lm.server for nav-pilot: serve.py SOCKET CONTEXT [the server's flags].

It leans on private names in the version of mlx-lm that requirements.txt pins.
"""

import os
import socketserver
import sys
import threading
import traceback

from mlx_lm import server

THREAD_DIED = 70


def exit_with_thread(failure):
    """Without its generation thread the server would stay up and never answer."""
    traceback.print_exception(failure.exc_value)
    sys.stderr.flush()
    os._exit(THREAD_DIED)


def exit_with_gateway():
    """The gateway holds the other end of stdin for as long as it lives."""
    sys.stdin.read()
    os._exit(0)


class Handler(server.APIHandler):
    # A stream that its caller has left runs on until the next write fails.
    turn = threading.Lock()

    def do_POST(self):
        with self.turn:
            super().do_POST()

    def log_message(self, *_):
        pass


def listen_on(path):
    """A Unix socket, unlike a port, is out of reach of web pages and of other users."""

    def run(_host, _port, generator):
        fingerprint = server.get_system_fingerprint()

        def handler(*args):
            return Handler(generator, *args, system_fingerprint=fingerprint)

        socketserver.ThreadingUnixStreamServer(path, handler).serve_forever()

    server._run_http_server = run


def limit_context(context):
    """The server has no limit of its own but running out of memory."""
    tokenize = server.ResponseGenerator._tokenize

    def checked(self, tokenizer, request, args):
        result = tokenize(self, tokenizer, request, args)
        tokens = len(result[0])
        if tokens >= context:
            raise ValueError(
                f"This model's maximum context length is {context} tokens, "
                f"and the prompt has {tokens}."
            )
        args.max_tokens = min(args.max_tokens, context - tokens)
        return result

    server.ResponseGenerator._tokenize = checked


threading.excepthook = exit_with_thread
threading.Thread(target=exit_with_gateway, daemon=True).start()
listen_on(sys.argv.pop(1))
limit_context(int(sys.argv.pop(1)))
server.main()
