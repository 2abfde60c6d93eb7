"""`--lan`, between two network namespaces that the test makes and joins with a cable. That needs root on Linux."""

import os
import shutil
import subprocess

import pytest
from browsing import BROWSER, PHONE, button, reload, type_puzzle, written
from served import MONEY, running, until

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

COMPUTER_ADDRESS, PHONE_ADDRESS = "192.168.77.1", "192.168.77.2"


def ip(command):
    return subprocess.run(["ip", *command.split()], check=True, capture_output=True, text=True).stdout


@pytest.fixture
def network():
    if not shutil.which("ip"):
        pytest.skip("there is no ip on the path")
    computer, phone = f"solekey-computer-{os.getpid()}", f"solekey-phone-{os.getpid()}"
    try:
        try:
            ip(f"netns add {computer}")
            ip(f"netns add {phone}")
            ip(f"-n {computer} link add name cable type veth peer name cable netns {phone}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"no network can be made here: {error.stderr}")
        for name, address in [(computer, COMPUTER_ADDRESS), (phone, PHONE_ADDRESS)]:
            ip(f"-n {name} address add {address}/24 dev cable")
            # Chromium drops its requests when the network changes, as when an IPv6 address comes a second or two late.
            ip(f"-n {name} link set cable addrgenmode none")
            ip(f"-n {name} link set cable up")
            ip(f"-n {name} link set lo up")
        until(lambda: "state UP" in ip(f"-n {phone} link show cable"))
        yield ["ip", "netns", "exec", computer], f"ip netns exec {phone}"
    finally:
        for name in (computer, phone):
            subprocess.run(["ip", "netns", "delete", name], capture_output=True)


def test_a_phone_gets_in_with_the_invitation_alone(chromium, network, file):
    on_the_computer, on_the_phone = network
    launcher = file(f'#!/bin/sh\nexec {on_the_phone} "{BROWSER}" --no-proxy-server "$@"\n', "browser")
    launcher.chmod(0o700)
    phone = chromium.launch(executable_path=launcher).new_context(**PHONE)

    with running(within=on_the_computer) as server, pytest.raises(Exception, match="CONNECTION_REFUSED"):
        phone.new_page().goto(f"http://{COMPUTER_ADDRESS}:{server.port}/")

    with running("--lan", within=on_the_computer) as server:
        _, invitation = server.process.stdout.readline(), server.process.stdout.readline().strip()
        assert invitation.startswith(f"http://{COMPUTER_ADDRESS}:{server.port}/?token=")
        page = phone.new_page()
        assert page.goto(invitation.partition("?")[0]).status == 403
        page.goto(invitation)
        # A browser holds some features back from such a page, which it does not on loopback.
        assert not page.evaluate("isSecureContext")
        page.locator("#home").wait_for()
        type_puzzle(page, MONEY)
        button(page, "9, unused").tap()
        until(lambda: [work["status"] for work in server.works()] == ["1 of 8"])
        reload(page)
        assert written(page) == "9"
