//! TLS to PostgreSQL.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
};
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::Certificate;
use x509_cert::der::Encode;

use super::homemade;
use crate::StoreError;

/// Whose certificates to accept. Whenever one is checked, so is the host's name.
pub(super) enum Trust {
    /// Encrypt only, which is what `prefer` and `require` mean to every PostgreSQL client.
    Anyone,
    System,
    File(PathBuf),
}

pub(super) fn connector(trust: &Trust) -> Result<MakeRustlsConnect, StoreError> {
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let provider = crypto::ring::default_provider();
    let (roots, own_roots) = match trust {
        Trust::Anyone => (None, Vec::new()),
        Trust::System => {
            let certificates = rustls_native_certs::load_native_certs().certs;
            (Some(roots(certificates, "the system")?), Vec::new())
        }
        Trust::File(path) => {
            let source = format!("sslrootcert {}", path.display());
            let certificates: Vec<_> = CertificateDer::pem_file_iter(path)
                .and_then(Iterator::collect)
                .map_err(|error| StoreError::location(format!("cannot read {source}: {error}")))?;
            let own_roots = parse_all(&certificates);
            (Some(roots(certificates, &source)?), own_roots)
        }
    };
    let algorithms = provider.signature_verification_algorithms;
    let mut config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(StoreError::unavailable)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier { roots, own_roots, algorithms }))
        .with_no_client_auth();
    // `sslnegotiation=direct` needs it.
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(MakeRustlsConnect::new(config))
}

fn roots(certificates: Vec<CertificateDer<'_>>, source: &str) -> Result<RootCertStore, StoreError> {
    let mut roots = RootCertStore::empty();
    match roots.add_parsable_certificates(certificates) {
        (0, _) => Err(StoreError::location(format!("{source} holds no certificate"))),
        _ => Ok(roots),
    }
}

fn parse_all(certificates: &[CertificateDer<'_>]) -> Vec<Certificate> {
    certificates.iter().filter_map(|der| homemade::parse(der).ok()).collect()
}

#[derive(Debug)]
struct Verifier {
    /// Without them, any certificate will do.
    roots: Option<RootCertStore>,
    /// Those of `sslrootcert`. Only they can vouch for a homemade certificate.
    own_roots: Vec<Certificate>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        server: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some(roots) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let algorithms = self.algorithms.all;
        if let Some(parsed) = homemade::parse(server).ok().filter(homemade::is_homemade) {
            let (others, now) = (parse_all(intermediates), Duration::from_secs(now.as_secs()));
            homemade::check_chain(&parsed, &others, &self.own_roots, now, algorithms)?;
            homemade::check_name(server, name)?;
        } else {
            let server = ParsedCertificate::try_from(server)?;
            verify_server_cert_signed_by_trust_anchor(
                &server,
                roots,
                intermediates,
                now,
                algorithms,
            )?;
            verify_server_name(&server, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        if ParsedCertificate::try_from(server).is_ok() {
            return crypto::verify_tls12_signature(message, server, signed, &self.algorithms);
        }
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let algorithms = schemes.flat_map(|(_, algorithms)| algorithms.iter().copied());
        homemade::is_signed_by(&homemade::parse(server)?, message, signed.signature(), algorithms)
            .then(HandshakeSignatureValid::assertion)
            .ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        if ParsedCertificate::try_from(server).is_ok() {
            return crypto::verify_tls13_signature(message, server, signed, &self.algorithms);
        }
        let key = homemade::parse(server)?.tbs_certificate.subject_public_key_info.to_der();
        let key = key.map_err(|_| CertificateError::BadEncoding)?.into();
        crypto::verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
