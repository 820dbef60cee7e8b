package storage

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// mockAWS is S3, the token service and both metadata services, on loopback.
type mockAWS struct {
	*httptest.Server
	t   *testing.T
	dir string

	mu            sync.Mutex
	authorization string // of the last request to S3
	metadata      int    // requests
}

// newMockAWS replaces every AWS setting, so that no request can leave the mock.
func newMockAWS(t *testing.T) *mockAWS {
	m := &mockAWS{t: t, dir: t.TempDir()}
	m.Server = httptest.NewServer(m)
	t.Cleanup(m.Close)
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "MIRGRID_S3_") {
			t.Setenv(name, "") // restores it afterwards
			_ = os.Unsetenv(name)
		}
	}
	m.set("AWS_CONFIG_FILE="+filepath.Join(m.dir, "config"), "AWS_SHARED_CREDENTIALS_FILE="+filepath.Join(m.dir, "credentials"),
		"AWS_ENDPOINT_URL_STS=MOCK", "AWS_EC2_METADATA_SERVICE_ENDPOINT=MOCK")
	return m
}

func (m *mockAWS) set(settings ...string) {
	for _, setting := range settings {
		name, value, _ := strings.Cut(strings.ReplaceAll(setting, "MOCK", m.URL), "=")
		m.t.Setenv(name, value)
	}
}

func (m *mockAWS) configure(text string) {
	if err := os.WriteFile(filepath.Join(m.dir, "config"), []byte(strings.ReplaceAll(text, "MOCK", m.URL)), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

func (m *mockAWS) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	expiry, authorization := time.Now().Add(time.Hour).UTC().Format(time.RFC3339), r.Header.Get("Authorization")
	switch path := r.URL.Path; {
	case strings.HasPrefix(path, "/lab/"):
		if m.authorization = authorization; authorization == "" {
			refuse(w, http.StatusForbidden, "AccessDenied")
		} else if strings.Contains(authorization, "EXPIRED") {
			refuse(w, http.StatusBadRequest, "ExpiredToken")
		}
	case r.FormValue("Action") == "AssumeRole" && strings.Contains(authorization, "=PROFILE/"):
		_, _ = fmt.Fprintf(w, `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
			<SessionToken>t</SessionToken><Expiration>%s</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`, expiry)
	case path == "/":
		refuse(w, http.StatusForbidden, "AccessDenied")
	case strings.HasSuffix(path, "/token") || strings.HasSuffix(path, "/security-credentials/"):
		m.metadata++
		w.Header().Set("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "600")
		_, _ = fmt.Fprint(w, "name")
	default:
		m.metadata++
		_, _ = fmt.Fprintf(w, `{"Code":"Success","AccessKeyId":"MACHINE","SecretAccessKey":"s","Token":"t","Expiration":%q}`, expiry)
	}
}

func refuse(w http.ResponseWriter, status int, code string) {
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, "<Error><Code>%s</Code><Message>Refused.</Message><Region>eu-west-2</Region></Error>", code)
}

func (m *mockAWS) open() Store {
	store, err := Open("s3://lab")
	if err != nil {
		m.t.Fatal(err)
	}
	if endpoint := store.(bucket).client.EndpointURL().String(); endpoint != m.URL {
		m.t.Fatalf("the endpoint is %s, want the mock's", endpoint)
	}
	return store
}

func TestAWSSettingsAreFollowed(t *testing.T) {
	const (
		keys     = "aws_access_key_id = PROFILE\naws_secret_access_key = s\n"
		role     = "role_arn = arn:aws:iam::123456789012:role/lab\n"
		endpoint = "AWS_ENDPOINT_URL=MOCK"
		nowhere  = "http://127.0.0.1:1"
		optIn    = "MIRGRID_S3_INSTANCE_CREDENTIALS=1"
		pod      = "AWS_CONTAINER_CREDENTIALS_FULL_URI=MOCK/pod"
	)
	for name, test := range map[string]struct {
		config   string
		settings []string
		// want is in the request's signature, or else in the error.
		want []string
	}{
		"profile":           {"[profile lab]\nregion = eu-north-1\nendpoint_url = MOCK\n" + keys, []string{"AWS_PROFILE=lab"}, []string{"=PROFILE/", "/eu-north-1/s3/"}},
		"profile's service": {"[default]\nservices = own\nendpoint_url = " + nowhere + "\n" + keys + "[services own]\ns3 =\n  endpoint_url = MOCK\n", nil, []string{"/us-east-1/s3/"}},
		"variables first":   {"[default]\nregion = eu-north-1\nendpoint_url = " + nowhere + "\n" + keys, []string{endpoint, "AWS_DEFAULT_REGION=ap-south-1"}, []string{"/ap-south-1/s3/"}},
		"endpoint of S3":    {"[default]\n" + keys, []string{"AWS_ENDPOINT_URL=" + nowhere, "AWS_ENDPOINT_URL_S3=MOCK"}, []string{"=PROFILE/"}},
		"role":              {"[default]\n" + role + "source_profile = base\n[profile base]\n" + keys, []string{endpoint}, []string{"=ROLE/"}},
		"role refused":      {"[default]\n" + role + "source_profile = base\n[profile base]\naws_access_key_id = X\naws_secret_access_key = s\n", []string{endpoint}, []string{"cannot get the keys", "AssumeRole"}},
		"no keys":           {"[default]\ndefaults_mode = auto\n", []string{endpoint}, []string{"no keys were found", optIn}},
		"role of machine":   {"[default]\n" + role + "credential_source = Ec2InstanceMetadata\n", []string{endpoint}, []string{"cannot get the keys"}},
		"machine, asked":    {"", []string{endpoint, optIn}, []string{"=MACHINE/"}},
		"container":         {"", []string{endpoint, pod}, []string{"no keys were found"}},
		"role of container": {"[default]\n" + role + "credential_source = EcsContainer\n", []string{endpoint, pod}, []string{optIn}},
		"container, asked":  {"", []string{endpoint, pod, optIn}, []string{"=MACHINE/"}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMockAWS(t)
			m.configure(test.config)
			m.set(test.settings...)
			err := m.open().Put(t.Context(), "k", nil)
			for _, want := range test.want {
				if got := fmt.Sprint(m.authorization, err); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}
			if asked := strings.HasSuffix(name, "asked"); asked != (m.metadata > 0) {
				t.Errorf("%d requests went to a metadata service", m.metadata)
			}
		})
	}
}

func TestRenewedKeysArePickedUp(t *testing.T) {
	const profile = "[default]\nendpoint_url = MOCK\naws_secret_access_key = s\naws_access_key_id = "
	m := newMockAWS(t)
	m.configure(profile + "EXPIRED")
	store := m.open()
	if err := store.Put(t.Context(), "k", nil); err == nil || !strings.Contains(err.Error(), "token has expired") {
		t.Errorf("got %v", err)
	}
	m.configure(profile + "FRESH")
	if err := store.Put(t.Context(), "k", nil); err != nil {
		t.Error(err)
	}
}
