"""HTTPS, without which a browser on another device gives a page neither camera nor headset."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from holosign.atomic import replacing
from holosign.errors import HolosignError

LIFETIME = timedelta(days=397)
RENEW_BEFORE = timedelta(days=30)


def own_certificate(folder: Path, hosts: list[str]) -> Path:
    """A file with a key and a self-signed certificate for `hosts`.

    It is kept while it serves, since every learner must accept a new one again.
    """
    path, names = folder / "self-signed.pem", [_name(host) for host in hosts]
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        covered = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(names) <= set(covered) and kept.not_valid_after_utc - RENEW_BEFORE > datetime.now(UTC):
            return path
        names += covered  # a laptop that goes between home and school needs one certificate for both
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as file:
        Path(file.name).chmod(0o600)
        file.write(_self_signed(list(dict.fromkeys(names))))
    return path


def check_certificate(certificate: Path, key: Path | None) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise HolosignError(
            f"{certificate} cannot be used: give a PEM certificate and, with --key, its PEM key without a passphrase"
        ) from None


def host_names(certificate: Path) -> list[str]:
    """The names under which a browser accepts it."""
    with suppress(x509.ExtensionNotFound):
        extensions = x509.load_pem_x509_certificate(certificate.read_bytes()).extensions
        names = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        hosts = [*names.get_values_for_type(x509.DNSName), *map(str, names.get_values_for_type(x509.IPAddress))]
        return [host for host in hosts if "*" not in host]
    return []


def fingerprint(certificate: Path) -> str:
    """What a browser shows as the certificate's SHA-256."""
    return x509.load_pem_x509_certificate(certificate.read_bytes()).fingerprint(hashes.SHA256()).hex()


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _self_signed(names: list[x509.GeneralName]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Holosign")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))  # a learner's clock may be behind
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
