package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/endpointcreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

var (
	errNoKeys     = errors.New("cannot get the keys for S3")
	errNoMetadata = errors.New("the machine's own role is used only with MIRGRID_S3_INSTANCE_CREDENTIALS=1")
)

// loadAWS reads the AWS variables and profile, as AWS's own tools do. It makes
// no request. With no keys anywhere, requests go unsigned.
func loadAWS(ctx context.Context) (aws.Config, error) {
	// The defaults mode "auto" would ask the metadata service for the region.
	options := []func(*config.LoadOptions) error{config.WithDefaultRegion("us-east-1"), config.WithDefaultsMode(aws.DefaultsModeLegacy)}
	if os.Getenv("MIRGRID_S3_INSTANCE_CREDENTIALS") == "1" {
		return config.LoadDefaultConfig(ctx, options...)
	}
	settings, err := config.LoadDefaultConfig(ctx, append(options,
		config.WithEC2IMDSClientEnableState(imds.ClientDisabled),
		config.WithEndpointCredentialOptions(func(o *endpointcreds.Options) { o.HTTPClient, o.Retryer = noMetadata{}, aws.NopRetryer{} }))...)
	if aws.IsCredentialsProvider(settings.Credentials, &ec2rolecreds.Provider{}) || aws.IsCredentialsProvider(settings.Credentials, &endpointcreds.Provider{}) {
		settings.Credentials = nil
	}
	return settings, err
}

// noMetadata stands in for the client of a container's metadata service.
type noMetadata struct{}

func (noMetadata) Do(*http.Request) (*http.Response, error) { return nil, errNoMetadata }

// s3Endpoint follows AWS's order: the variable for S3, the variable for all
// services, and then the same two settings of the profile.
func s3Endpoint(ctx context.Context, settings aws.Config) string {
	const amazon = "https://s3.amazonaws.com"
	if ignore, _, _ := config.GetIgnoreConfiguredEndpoints(ctx, settings.ConfigSources); ignore {
		return amazon
	}
	var endpoints []string
	for _, source := range settings.ConfigSources {
		switch source := source.(type) {
		case config.EnvConfig:
			own, _, _ := source.GetServiceBaseEndpoint(ctx, "S3")
			endpoints = append(endpoints, own, source.BaseEndpoint)
		case config.SharedConfig:
			own, _, _ := source.GetServiceBaseEndpoint(ctx, "S3")
			endpoints = append(endpoints, own, source.BaseEndpoint)
		}
	}
	return cmp.Or(append(endpoints, amazon)...)
}

// awsKeys gives minio-go the keys that AWS's library finds. It reads the
// settings anew each time, so a worker picks up a token that was renewed.
type awsKeys struct{ renewAt time.Time }

func (k *awsKeys) Retrieve() (credentials.Value, error) { return k.RetrieveWithCredContext(nil) }

func (k *awsKeys) RetrieveWithCredContext(request *credentials.CredContext) (credentials.Value, error) {
	ctx := context.Background()
	if request != nil && request.Context != nil {
		ctx = request.Context
	}
	ctx, cancel := context.WithTimeout(ctx, stallLimit)
	defer cancel()
	var keys aws.Credentials
	settings, err := loadAWS(ctx)
	if err == nil && settings.Credentials == nil {
		return credentials.Value{SignerType: credentials.SignatureAnonymous}, nil
	}
	if err == nil {
		keys, err = settings.Credentials.Retrieve(ctx)
	}
	if err != nil {
		return credentials.Value{}, fmt.Errorf("%w: %w", errNoKeys, err)
	}
	if k.renewAt = (time.Time{}); keys.CanExpire {
		k.renewAt = time.Now().Add(time.Until(keys.Expires) / 2)
	}
	return credentials.Value{AccessKeyID: keys.AccessKeyID, SecretAccessKey: keys.SecretAccessKey, SessionToken: keys.SessionToken, SignerType: credentials.SignatureV4}, nil
}

func (k *awsKeys) IsExpired() bool { return !k.renewAt.IsZero() && time.Now().After(k.renewAt) }
