//! Certificates as the PostgreSQL manual makes them, which libpq accepts and rustls does not: of
//! version 1, or with the host only in the common name, or their own authority.

use std::time::Duration;

use rustls::CertificateError as Refusal;
use rustls::pki_types::{CertificateDer, ServerName, SignatureVerificationAlgorithm};
use rustls::server::ParsedCertificate;
use x509_cert::Certificate;
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::{rfc4519, rfc5280};
use x509_cert::der::{Decode, Encode, EncodeValue};
use x509_cert::ext::pkix::{
    BasicConstraints, ExtendedKeyUsage, KeyUsage, NameConstraints, SubjectAltName,
};

pub(super) type Algorithms = &'static [&'static dyn SignatureVerificationAlgorithm];

pub(super) fn parse(der: &[u8]) -> Result<Certificate, Refusal> {
    Certificate::from_der(der).map_err(|_| Refusal::BadEncoding)
}

pub(super) fn is_homemade(certificate: &Certificate) -> bool {
    matches!(extension::<SubjectAltName>(certificate), Ok(None))
        || matches!(extension(certificate), Ok(Some(BasicConstraints { ca: true, .. })))
}

/// As libpq does, it looks at the common name only if there is no other.
pub(super) fn check_name(
    der: &CertificateDer<'_>,
    name: &ServerName<'_>,
) -> Result<(), rustls::Error> {
    let certificate = parse(der)?;
    if extension::<SubjectAltName>(&certificate)?.is_some() {
        return rustls::client::verify_server_name(&ParsedCertificate::try_from(der)?, name);
    }
    let mut subject = certificate.tbs_certificate.subject.0.iter().flat_map(|part| part.0.iter());
    let common = subject.find(|field| field.oid == rfc4519::COMMON_NAME);
    let common = common.map(|field| String::from_utf8_lossy(field.value.value()));
    let host = name.to_str();
    let wildcard = host.split_once('.').map(|(_, domain)| format!("*.{domain}"));
    let wildcard = wildcard.filter(|_| matches!(name, ServerName::DnsName(_)));
    let mut accepted = [&*host].into_iter().chain(wildcard.as_deref());
    if common.as_ref().is_some_and(|common| accepted.any(|it| it.eq_ignore_ascii_case(common))) {
        return Ok(());
    }
    let presented = common.into_iter().map(Into::into).collect();
    Err(Refusal::NotValidForNameContext { expected: name.to_owned(), presented }.into())
}

/// Follows the issuers of the `server`'s certificate to one of the `roots`, which it may itself be.
pub(super) fn check_chain(
    server: &Certificate,
    intermediates: &[Certificate],
    roots: &[Certificate],
    now: Duration,
    algorithms: Algorithms,
) -> Result<(), Refusal> {
    let mut certificate = server;
    for depth in 0..intermediates.len() + 2 {
        check_terms(certificate, now)?;
        if roots.contains(certificate) {
            return Ok(());
        }
        let is_issuer = |issuer: &&Certificate| {
            may_issue(issuer, depth) == Ok(true) && has_signed(issuer, certificate, algorithms)
        };
        let issuer = roots.iter().chain(intermediates).find(is_issuer);
        certificate = issuer.ok_or(Refusal::UnknownIssuer)?;
    }
    Err(Refusal::UnknownIssuer)
}

/// Whether it is in date and for servers, and has no limit that this module would overlook.
fn check_terms(certificate: &Certificate, now: Duration) -> Result<(), Refusal> {
    let terms = &certificate.tbs_certificate;
    if now < terms.validity.not_before.to_unix_duration() {
        return Err(Refusal::NotValidYet);
    }
    if now > terms.validity.not_after.to_unix_duration() {
        return Err(Refusal::Expired);
    }
    let uses = extension::<ExtendedKeyUsage>(certificate)?;
    if uses.is_some_and(|uses| !uses.0.contains(&rfc5280::ID_KP_SERVER_AUTH)) {
        return Err(Refusal::InvalidPurpose);
    }
    let known = [BasicConstraints::OID, ExtendedKeyUsage::OID, KeyUsage::OID, SubjectAltName::OID];
    for extension in terms.extensions.iter().flatten() {
        let binds = extension.critical || extension.extn_id == NameConstraints::OID;
        if binds && !known.contains(&extension.extn_id) {
            return Err(Refusal::UnhandledCriticalExtension);
        }
    }
    Ok(())
}

/// Whether it is an authority that may have so many others below it.
fn may_issue(issuer: &Certificate, below: usize) -> Result<bool, Refusal> {
    let is_authority = extension::<BasicConstraints>(issuer)?.is_some_and(|limits| {
        limits.ca && limits.path_len_constraint.is_none_or(|most| below <= most.into())
    });
    Ok(is_authority && extension::<KeyUsage>(issuer)?.is_none_or(|usage| usage.key_cert_sign()))
}

fn has_signed(issuer: &Certificate, certificate: &Certificate, algorithms: Algorithms) -> bool {
    let Ok(signed) = certificate.tbs_certificate.to_der() else { return false };
    let kind = contents(&certificate.signature_algorithm);
    let of_kind = algorithms.iter().filter(|it| *it.signature_alg_id() == *kind).copied();
    issuer.tbs_certificate.subject == certificate.tbs_certificate.issuer
        && is_signed_by(issuer, &signed, certificate.signature.raw_bytes(), of_kind)
}

/// Whether the key of `signer` made the `signature`, by one of the `algorithms`.
pub(super) fn is_signed_by(
    signer: &Certificate,
    message: &[u8],
    signature: &[u8],
    algorithms: impl Iterator<Item = &'static dyn SignatureVerificationAlgorithm>,
) -> bool {
    let key = &signer.tbs_certificate.subject_public_key_info;
    let (kind, key) = (contents(&key.algorithm), key.subject_public_key.raw_bytes());
    let mut of_kind = algorithms.filter(|it| *it.public_key_alg_id() == *kind);
    of_kind.any(|it| it.verify_signature(key, message, signature).is_ok())
}

/// An algorithm's identifier as rustls keeps it: without its tag and length.
fn contents(identifier: &impl EncodeValue) -> Vec<u8> {
    let mut bytes = Vec::new();
    identifier.encode_value(&mut bytes).map(|()| bytes).unwrap_or_default()
}

fn extension<'a, T: Decode<'a> + AssociatedOid>(
    certificate: &'a Certificate,
) -> Result<Option<T>, Refusal> {
    let found = certificate.tbs_certificate.get().map_err(|_| Refusal::BadEncoding)?;
    Ok(found.map(|(_is_critical, extension)| extension))
}
