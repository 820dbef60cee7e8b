package storage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// stallLimit is how long a request may go without moving a byte. Much less
// would drop a busy server; much more would hold a core for a dead one.
const stallLimit = 30 * time.Second

// bucket is a Store below a prefix of an S3 bucket.
type bucket struct {
	client       *minio.Core
	keys         *credentials.Credentials
	name, prefix string
}

func openBucket(location string, stall time.Duration) (Store, error) {
	name, prefix, _ := strings.Cut(location, "/")
	if s3utils.CheckValidBucketName(name) != nil || strings.Contains(location, "@") {
		return nil, errors.New("an S3 store is s3://bucket/prefix; the server goes in AWS_ENDPOINT_URL, and the keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	if prefix = strings.Trim(prefix, "/"); prefix != "" {
		prefix += "/"
	}
	settings, err := loadAWS(context.Background())
	if err != nil {
		return nil, fmt.Errorf("the AWS settings: %w", err)
	}
	endpoint, err := url.Parse(s3Endpoint(context.Background(), settings))
	if err != nil || endpoint.Host == "" || (endpoint.Scheme != "http" && endpoint.Scheme != "https") {
		return nil, errors.New("AWS_ENDPOINT_URL, or the profile's endpoint_url, must look like https://host:port")
	}
	secure := endpoint.Scheme == "https"
	transport, err := impatientTransport(secure, stall)
	if err != nil {
		return nil, err
	}
	if own, ok := settings.HTTPClient.(*awshttp.BuildableClient); ok && secure { // it holds AWS_CA_BUNDLE
		transport.TLSClientConfig.RootCAs = cmp.Or(own.GetTransport().TLSClientConfig.RootCAs, transport.TLSClientConfig.RootCAs)
	}
	keys := credentials.New(&awsKeys{})
	client, err := minio.NewCore(endpoint.Host, &minio.Options{
		Creds: keys, Secure: secure, Transport: transport,
		// With no region, minio-go first asks for it and does not retry.
		Region: settings.Region,
		// Patient does the retrying, for both kinds of store.
		MaxRetries: 1,
	})
	if err != nil {
		return nil, fmt.Errorf("AWS_ENDPOINT_URL: %w", err)
	}
	return bucket{client, keys, name, prefix}, nil
}

// impatientTransport fails a request that stalls. A deadline for the whole
// request would have to guess the speed of the network.
func impatientTransport(secure bool, stall time.Duration) (*http.Transport, error) {
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, err
	}
	transport.IdleConnTimeout, transport.MaxIdleConnsPerHost = stall/2, Requests
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: stall}).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return impatientConn{conn, stall}, nil
	}
	return transport, nil
}

type impatientConn struct {
	net.Conn
	stall time.Duration
}

func (c impatientConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.stall))
	return c.Conn.Read(p)
}

func (c impatientConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.stall))
	return c.Conn.Write(p)
}

func (b bucket) Create(ctx context.Context) error {
	err := b.client.MakeBucket(ctx, b.name, minio.MakeBucketOptions{})
	// Some servers give the second answer to the owner too. Another's bucket refuses the first write.
	if code := minio.ToErrorResponse(err).Code; code == minio.BucketAlreadyOwnedByYou || code == minio.BucketAlreadyExists {
		return nil
	}
	return b.explain(ctx, "s3:CreateBucket", "", err)
}

func (b bucket) Put(ctx context.Context, key string, data []byte) error {
	// Blocks carry their own checksum. Over HTTPS, minio-go skips this hash anyway.
	options := minio.PutObjectOptions{DisableContentSha256: true}
	_, err := b.client.Client.PutObject(ctx, b.name, b.prefix+key, bytes.NewReader(data), int64(len(data)), options)
	return b.explain(ctx, "s3:PutObject", key, err)
}

func (b bucket) Get(ctx context.Context, key string) ([]byte, error) {
	body, info, _, err := b.client.GetObject(ctx, b.name, b.prefix+key, minio.GetObjectOptions{})
	if err != nil {
		return nil, b.explain(ctx, "s3:GetObject", key, err)
	}
	defer func() { _ = body.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, max(0, info.Size)+bytes.MinRead))
	_, err = io.Copy(data, body)
	return data.Bytes(), b.explain(ctx, "s3:GetObject", key, err)
}

func (b bucket) List(ctx context.Context, folder string) ([]Object, error) {
	var objects []Object
	for info := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: b.prefix + folder, Recursive: true}) {
		if info.Err != nil {
			return nil, b.explain(ctx, "s3:ListBucket", folder, info.Err)
		}
		objects = append(objects, Object{strings.TrimPrefix(info.Key, b.prefix), info.Size, info.LastModified})
	}
	return objects, ctx.Err()
}

func (b bucket) Delete(ctx context.Context, key string) error {
	err := b.explain(ctx, "s3:DeleteObject", key, b.client.RemoveObject(ctx, b.name, b.prefix+key, minio.RemoveObjectOptions{}))
	if errors.Is(err, ErrNotFound) { // as Google Cloud Storage answers
		return nil
	}
	return err
}
