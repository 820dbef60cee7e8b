package storage

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// explain maps S3's errors to ours, and says what to check. action is the
// request's name in a policy, such as "s3:PutObject".
func (b bucket) explain(ctx context.Context, action, key string, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	server := b.client.EndpointURL().Host
	response, answered := errors.AsType[minio.ErrorResponse](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch status := response.StatusCode; {
	case errors.Is(err, errNoKeys):
		return err
	case response.Code == minio.NoSuchKey:
		return fmt.Errorf("%s: %w", key, ErrNotFound)
	case response.Code == minio.NoSuchBucket:
		return fmt.Errorf("%w: %s has no bucket %s", ErrNoStore, server, b.name)
	case status == http.StatusInsufficientStorage || strings.Contains(response.Code, "QuotaExceeded"):
		return fmt.Errorf("%w: %w", ErrFull, err)
	case status == http.StatusForbidden || status == http.StatusUnauthorized || strings.Contains(response.Code, "Token"):
		defer b.keys.Expire() // they may have been replaced
		return fmt.Errorf("%s refuses access to bucket %s (%s): %s", server, b.name, response.Code, b.causeOfRefusal(response, action))
	case untrusted || errors.Is(err, http.ErrSchemeMismatch):
		return fmt.Errorf("%w; check AWS_ENDPOINT_URL, and name a private authority in SSL_CERT_FILE", err)
	case !answered || status >= 500 || status == http.StatusTooManyRequests || response.Code == "RequestTimeout":
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	case response.Region != "" && (status == http.StatusMovedPermanently || response.Code == "AuthorizationHeaderMalformed"):
		return fmt.Errorf("bucket %s is in another region: set AWS_REGION=%s", b.name, response.Region)
	}
	return fmt.Errorf("s3://%s/%s%s at %s (check AWS_ENDPOINT_URL and AWS_REGION): %w", b.name, b.prefix, key, server, err)
}

func (b bucket) causeOfRefusal(response minio.ErrorResponse, action string) string {
	const keySettings = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
	if keys, err := b.keys.GetWithContext(nil); err == nil && keys.SignerType == credentials.SignatureAnonymous {
		return "no keys were found; set " + keySettings + ", or MIRGRID_S3_INSTANCE_CREDENTIALS=1 for the machine's own role"
	}
	switch code := response.Code; {
	case code == "RequestTimeTooSkewed":
		return fmt.Sprintf("this machine's clock is too far from the server's; it reads %s UTC", time.Now().UTC().Format("2006-01-02 15:04"))
	case code == minio.InvalidAccessKeyID || code == minio.SignatureDoesNotMatch:
		return "check " + keySettings
	case strings.Contains(code, "Token"):
		return "the session token has expired or is not valid; log in again, or renew AWS_SESSION_TOKEN"
	case code == minio.AccessDenied:
		return fmt.Sprintf("no policy allows %s on s3://%s/%s; docs/cluster.md gives the least policy. The server says %q", action, b.name, b.prefix, response.Message)
	}
	return fmt.Sprintf("the server says %q", response.Message)
}
