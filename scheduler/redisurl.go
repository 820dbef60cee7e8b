package scheduler

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"os"
	"strings"

	"mirgrid/jobs/mistake"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// In an outage go-redis prints several lines a second. We report it once.
func init() { logging.Disable() }

// errRedisURL quotes nothing, since any part of a malformed URL may be the password.
var errRedisURL = mistake.Errorf("--redis must look like redis://host:port[/db], rediss://… for TLS, " +
	"or redis-sentinel://host:port,host:port?master=NAME, with any [user]:password@ before the host; write @ : / ? # %% in a password as %%40 %%3A %%2F %%3F %%23 %%25")

// connector makes a new Redis client. It is an asynq.RedisConnOpt.
type connector func() redis.UniversalClient

func (c connector) MakeRedisClient() any { return c() }

func parseRedisURL(text string) (connector, error) {
	text, sentinels := splitSentinels(text)
	u, err := url.Parse(text)
	if err != nil || u.Fragment != "" || u.Opaque != "" || u.Host+u.Path == "" {
		return nil, errRedisURL
	}
	query := u.Query()
	secure, err := tlsConfig(query)
	if err != nil {
		return nil, err
	}
	if secure != nil && u.Scheme != "rediss" {
		return nil, mistake.Errorf("--redis has TLS options, so it must start with rediss://")
	}
	if master := cmp.Or(query.Get("master"), query.Get("master_name")); master != "" || sentinels != nil {
		query.Del("master")
		query.Set("master_name", master)
		query["addr"] = append(query["addr"], sentinels...)
		u.RawQuery = query.Encode()
		return sentinelConnector(u.String(), secure)
	}
	u.RawQuery = query.Encode()
	options, err := redis.ParseURL(u.String())
	if err != nil {
		return nil, errRedisURL
	}
	options.TLSConfig = cmp.Or(secure, options.TLSConfig)
	options.ContextTimeoutEnabled, options.DialerRetries = true, 1
	return func() redis.UniversalClient {
		own := *options
		return redis.NewClient(&own)
	}, nil
}

// splitSentinels rewrites redis-sentinel://a,b as redis://a, and returns b.
func splitSentinels(text string) (first string, others []string) {
	scheme, rest, found := strings.Cut(text, "-sentinel://")
	if !found {
		return text, nil
	}
	end := strings.IndexAny(rest+"/", "/?")
	start := strings.LastIndex(rest[:end], "@") + 1
	hosts := strings.Split(rest[start:end], ",")
	return scheme + "://" + rest[:start] + hosts[0] + rest[end:], hosts[1:]
}

func sentinelConnector(text string, secure *tls.Config) (connector, error) {
	options, err := redis.ParseFailoverURL(text)
	if err != nil || options.MasterName == "" {
		return nil, errRedisURL
	}
	// The URL's login is the sentinels', and the master's too unless it has its own.
	if options.Password == "" {
		options.Username, options.Password = options.SentinelUsername, options.SentinelPassword
	}
	if options.TLSConfig = cmp.Or(secure, options.TLSConfig); options.TLSConfig != nil {
		options.TLSConfig.ServerName = "" // each server under its own name
	}
	options.ContextTimeoutEnabled, options.DialerRetries = true, 1
	return func() redis.UniversalClient {
		own := *options
		return redis.NewFailoverClient(&own)
	}, nil
}

// tlsConfig takes the options tls_ca, tls_cert and tls_key out of the query.
// It returns nil when there are none.
func tlsConfig(query url.Values) (*tls.Config, error) {
	take := func(name string) string {
		defer query.Del(name)
		return query.Get(name)
	}
	authority, certificate, key := take("tls_ca"), take("tls_cert"), take("tls_key")
	if authority+certificate+key == "" {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if authority != "" {
		pem, err := os.ReadFile(authority)
		if err != nil {
			return nil, mistake.Errorf("tls_ca of --redis: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, mistake.Errorf("tls_ca of --redis: %s holds no PEM certificate", authority)
		}
	}
	if certificate+key != "" {
		pair, err := tls.LoadX509KeyPair(certificate, key)
		if err != nil {
			return nil, mistake.Errorf("tls_cert and tls_key of --redis: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
