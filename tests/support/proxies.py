"""Caddy, nginx and PgBouncer with the project's own samples, moved onto loopback."""

import json
import os
import shutil
import socket
import socketserver
import struct
import subprocess
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.server import PROJECT, free_port, wait_until


def _program(name):
    if found := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin"):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


@contextmanager
def _listening(command, port, log, **options):
    def is_listening():
        assert process.poll() is None, log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        wait_until(is_listening, what=command[0])
        yield
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def _name_server(addresses):
    """Stands in for Docker's: every name has the addresses that are in the list at the time."""

    class Answer(socketserver.BaseRequestHandler):
        def handle(self):
            query, sender = self.request
            question = query[12 : query.index(0, 12) + 5]
            found = list(addresses) if question.endswith(b"\0\1\0\1") else []  # Only IPv4.
            head = query[:2] + struct.pack("!5H", 0x8580, 1, len(found), 0, 0)
            record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
            answers = b"".join(record + socket.inet_aton(each) for each in found)
            sender.sendto(head + question + answers, self.client_address)

    with serving(socketserver.UDPServer(("127.0.0.1", 0), Answer)) as port:
        yield f"udp/127.0.0.1:{port}"


@contextmanager
def caddy(folder, addresses, web_port, **settings):
    """The Caddyfile on plain HTTP, which asks for no certificate, and with no admin port."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    environment = {"HOME": str(folder), "PATIENCE_HOST": url, **settings}
    adapt = [_program("caddy"), "adapt", "--config", PROJECT / "deploy" / "Caddyfile"]
    with _name_server(addresses) as resolver:

        def on_loopback(part):
            if "listen" in part:
                return part | {
                    "listen": [f"127.0.0.1:{port}"],
                    "automatic_https": {"disable": True},
                }
            if part.get("source") == "a":
                return part | {"port": str(web_port), "resolver": {"addresses": [resolver]}}
            return part

        adapted = subprocess.check_output(adapt, env=environment)
        whole = json.loads(adapted, object_hook=on_loopback) | {"admin": {"disabled": True}}
        whole["apps"]["http"]["grace_period"] = "1s"
        (folder / "caddy.json").write_text(json.dumps(whole))
        command = [_program("caddy"), "run", "--config", folder / "caddy.json"]
        with _listening(command, port, folder / "caddy.log", env=environment):
            yield url


@contextmanager
def nginx(folder, port, web_port):
    """The sample, with a certificate of its own making. Yields the certificate's file."""
    certificate = folder / "fullchain.pem"
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", folder / "privkey.pem"]
    name = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    make = [_program("openssl"), "req", "-x509", *key, *name, "-out", certificate]
    subprocess.run(make, check=True, capture_output=True)
    sample = (PROJECT / "deploy" / "nginx.conf").read_text()
    for shipped, here in {
        "127.0.0.1:8000": f"127.0.0.1:{web_port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/letsencrypt/live/cards.example.org": str(folder),
    }.items():
        assert shipped in sample
        sample = sample.replace(shipped, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{sample}}}"
    )
    command = [_program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with _listening(command, port, folder / "nginx.log"):
        yield certificate


@contextmanager
def pgbouncer(postgres):
    """Transaction mode at its least forgiving: it wipes a session after each transaction."""
    port, folder = free_port(), postgres.folder
    (folder / "users").write_text('"patience" ""\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = trust\nauth_file = {folder / 'users'}\n"
        "pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
        "server_reset_query_always = 1\n"
    )
    command = [_program("pgbouncer"), folder / "pgbouncer.ini"]
    with _listening(command, port, folder / "pgbouncer.log", user=postgres.user):
        yield urlsplit(postgres.url)._replace(netloc=f"patience@127.0.0.1:{port}").geturl()
