"""A server on loopback that takes submissions as CDash does."""
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

BUILD_ID = "4711"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_PUT(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        query = dict(parse_qsl(urlsplit(self.path).query))
        given = self.headers["Authorization"]
        checksum = hashlib.md5(body).hexdigest()
        if given != f"Bearer {self.server.token}":
            # Worse than CDash, it repeats what it was sent.
            self.answer(self.server.refusal, f"<status>ERROR</status><message>Invalid token: {given}</message>")
        elif query["MD5"] != checksum:
            self.answer(200, "<status>ERROR</status><message>Checksum failed for file.</message>")
        else:
            part = query["FileName"].split("___")[-1].removesuffix(".xml")
            self.server.parts[part] = ElementTree.fromstring(body)
            self.server.bodies[part] = body
            self.server.queries[part] = query
            self.answer(200, f"<status>OK</status><message/><buildId>{BUILD_ID}</buildId><md5>{checksum}</md5>")

    def answer(self, status, content):
        body = f'<cdash version="3.2">{content}</cdash>'.encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class StandInCDash(HTTPServer):
    def __init__(self, token):
        super().__init__(("127.0.0.1", 0), Handler)
        self.token, self.refusal = token, 401
        self.parts, self.bodies, self.queries = {}, {}, {}
        self.url = f"http://127.0.0.1:{self.server_port}/submit.php?project=Granum"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()
