"""Caddy and nginx as deploy/ configures them, moved to free loopback ports and a private CA."""

import re
import socket
import ssl
import subprocess
from urllib.parse import urlsplit

from tests.daphne_server import PATIENCE_SECONDS, ROOT, free_port
from tests.hosting.visitors import PUBLIC_URL
from tests.services import Service

DEPLOY = ROOT / "deploy"
NAME = urlsplit(PUBLIC_URL).hostname


class FrontDoor(Service):
    """`port` stands for 443, and `plain_port` for 80."""

    def __init__(self, upstream_port):
        super().__init__()
        self.plain_port = free_port()
        self.upstream = f"127.0.0.1:{upstream_port}"
        self.configure()

    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    def connect(self):
        link = socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS)
        with link:
            return self.trust().wrap_socket(link, server_hostname=NAME)

    def is_ready(self):
        try:
            self.connect().close()
        except OSError:
            return False
        return True


class Caddy(FrontDoor):
    program = "caddy"

    def configure(self):
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        options = [
            "admin off",
            "local_certs",  # So it asks no certificate authority but its own.
            "skip_install_trust",
            "default_bind 127.0.0.1",
            f"http_port {self.plain_port}",
            f"https_port {self.port}",
        ]
        text = "\n".join(["{", *options, "}", (DEPLOY / "Caddyfile").read_text()])
        (self.folder / "Caddyfile").write_text(text)
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        compose = {"VEILLEE_PUBLIC_URL": PUBLIC_URL, "VEILLEE_UPSTREAM": self.upstream}
        self.as_user = {"env": homes | compose}

    def arguments(self):
        return ["run", "--config", "Caddyfile"]


class Nginx(FrontDoor):
    program = "nginx"

    @classmethod
    def find(cls, program):
        return super().find(program) or super().find(f"/usr/sbin/{program}")

    def configure(self):
        self.authority = self.folder / "fullchain.pem"
        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext"
        files = f"subjectAltName=DNS:{NAME} -keyout privkey.pem -out fullchain.pem"
        command = ["openssl", *request.split(), *files.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        site = re.sub(r"listen \[::\].*", "", (DEPLOY / "nginx.conf").read_text())
        for theirs, ours in {
            "/etc/letsencrypt/live/table.example.org": str(self.folder),
            "table.example.org": NAME,
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8000": self.upstream,
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {self.folder / kind};\n" for kind in kinds)
        main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (self.folder / "nginx.conf").write_text(f"{main}\nhttp {{ access_log off; {spools}{site}}}")

    def arguments(self):
        return ["-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]
