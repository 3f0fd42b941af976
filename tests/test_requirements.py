import pytest
from packaging.requirements import Requirement

from tests.program import ROOT

INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}


@pytest.mark.parametrize("file", ["requirements.txt", "requirements-dev.txt"])
def test_an_intel_mac_gets_the_last_llvmlite_that_has_a_wheel_for_it(file):
    pins = map(Requirement, (ROOT / file).read_text().splitlines())
    chosen = [pin for pin in pins if not pin.marker or pin.marker.evaluate(INTEL_MAC)]
    assert [str(pin.specifier) for pin in chosen if pin.name == "llvmlite"] == ["==0.45.1"]
