"""TLS is verified, directly and through HTTPS_PROXY."""

import select
import shutil
import socket
import ssl
import subprocess
import sys

import pytest

from tests.support import Work, page

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("openssl"), reason="trusts by SSL_CERT_FILE"
)


@pytest.fixture
def secure(site, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=docs.test -days 2 -addext"
    names = "subjectAltName=DNS:docs.test"
    command = [*make.split(), names, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    accept = site.get_request
    site.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("", 0))
    site.routes = {"/": page("Home")}
    work = Work(tmp_path, names=True).write_list([f"https://docs.test:{site.server_port}/"])
    return work, {"SSL_CERT_FILE": str(certificate)}


def test_an_unknown_certificate_is_refused(secure):
    work, _ = secure
    message = work.crawl(code=1).done.stderr
    assert "certificate" in message and " ssl:" not in message


def test_a_closed_port_is_reported_without_the_clients_own_settings(new_site, tmp_path):
    (closed := new_site({})).stop()
    work = Work(tmp_path).write_list([f"https://127.0.0.1:{closed.server_port}/"])
    message = work.crawl(code=1).done.stderr
    assert f"127.0.0.1:{closed.server_port} [" in message and "SSLContext" not in message


def test_https_goes_through_the_users_proxy(secure, site, new_site):
    def tunnel(handler):
        with socket.create_connection(site.server_address) as upstream:
            handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            other = {handler.connection: upstream, upstream: handler.connection}
            while ready := select.select(list(other), [], [], 20)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                other[ready[0]].sendall(data)

    work, trust = secure
    proxy = new_site({"*": tunnel})
    work.crawl(env=trust | {"HTTPS_PROXY": proxy.origin, "no_proxy": ""})
    assert [row["title"] for row in work.rows] == ["Home"]
    assert set(proxy.requests) == {f"docs.test:{site.server_port}"}
