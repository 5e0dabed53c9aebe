#include <switchyard/agent/rest_api.h>
#include <switchyard/control/secrets.h>

#include "interop/busy_service.h"
#include "interop/schema.h"
#include "support/sample_service.h"

#include <QUrl>

namespace switchyard::test {
namespace {

/// So that a field which the file leaves out fails the test. Requests are composed with `allOf`, and stay open.
void closeObjects(json::value& schema) {
    if (json::object* object = schema.if_object()) {
        const bool isRequest =
            object->contains("allOf") ||
            (object->contains("properties") && object->at("properties").as_object().contains("allow_memory_only"));
        if (object->contains("properties") && !isRequest) {
            object->emplace("additionalProperties", false);
        }
        for (auto& entry : *object) {
            closeObjects(entry.value());
        }
    }
}

}  // namespace

class OpenApiTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        document_ = yamlAsJson(readFile(SOURCE_DIR "/resources/openapi.yaml"));
        closeObjects(document_);
        for (const auto& path : document_.at("paths").as_object()) {
            for (const char* method : {"get", "put", "post", "delete"}) {
                if (const json::value* described = path.value().as_object().if_contains(method)) {
                    operations_.push_back(operationOf(path.key(), path.value(), method, *described));
                }
            }
        }
    }

    void itListsExactlyTheAgentsOperations() {
        std::vector<std::string> listed;
        std::ranges::transform(operations_, std::back_inserter(listed), &Operation::name);
        QVERIFY(std::ranges::is_permutation(listed, RestApi::operations()));
    }

    void everyRouteRefusesNoTokenAWrongTokenAndAViewersChange() {
        SampleService shop;
        shop.agent.tokens = {{.name = "wall", .role = Role::Viewer, .sha256 = sha256Hex("viewer")}};
        shop.restart();
        for (const Operation& operation : operations_) {
            QString statuses = toQString(operation.name);
            for (const char* token : {"", "wrong", "viewer"}) {
                const RestReply reply =
                    shop.rest.send(operation.method, shop.url + operation.path, token, operation.body);
                statuses += QString{" %1"}.arg(reply.status);
                expect(operation, reply);
            }
            const char* guarded = operation.method == "GET" ? " 401 401 200" : " 401 401 403";
            QCOMPARE(statuses, toQString(operation.name) + (operation.path == "/healthz" ? " 200 200 200" : guarded));
        }
        QCOMPARE(shop.rest.send("GET", shop.url + "/v1/audit", "viewer").at("/changes"), "[]");
        QCOMPARE(objections(), "");
    }

    void everyExampleWorksAndIsAnsweredAsDescribed() {
        SampleService shop;
        for (const Operation& operation : operations_) {
            const RestReply reply = shop.send(operation.method, operation.path, operation.body);
            QVERIFY2(reply.status == 200, (operation.name + reply.text).c_str());
            expect(operation, reply);
            if (!operation.body.empty()) {
                schemas_.push_back(
                    follow(operation.described->at("requestBody")).at_pointer("/content/application~1json/schema"));
                values_.push_back(parseJson(operation.body));
            }
        }
        QCOMPARE(objections(), "");
    }

    void everyFieldOfABusyAgentIsDescribed() {
        BusyService shop;
        EVENTUALLY_COMPARE(shop.send("GET", "/v1/resources/box").at("/outbox/dead"), "1");
        for (const Operation& operation : operations_) {
            if (operation.name == "GET /v1/resources/{name}") {
                for (const char* name : {"a", "keyed", "aside", "box", "cached", "r"}) {
                    expect(operation, shop.send("GET", std::string{"/v1/resources/"} + name));
                }
            } else if (operation.method == "GET") {
                expect(operation, shop.send("GET", operation.path));
            }
        }
        QCOMPARE(objections(), "");
        RestReply strange = shop.send("GET", "/healthz");
        strange.body.as_object()["extra"] = 1;
        expect(operations_.front(), strange);
        VERIFY_CONTAINS(objections(), "'extra' was unexpected");
    }

private:
    struct Operation {
        std::string name;
        std::string method;
        /// With the examples of its parameters.
        std::string path;
        std::string body;
        const json::value* described;
    };

    [[nodiscard]] const json::value& follow(const json::value& value) const {
        const json::value* reference = value.as_object().if_contains("$ref");
        // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every value is a part of the document
        return reference == nullptr ? value : document_.at_pointer(reference->as_string().subview(1));
    }

    [[nodiscard]] Operation operationOf(const std::string& pattern, const json::value& item, const char* method,
                                        const json::value& described) const {
        QString path = toQString(pattern);
        const json::array none;
        for (const json::value& listed :
             item.as_object().contains("parameters") ? item.at("parameters").as_array() : none) {
            if (const json::value& parameter = follow(listed); parameter.at("in") == "path") {
                path.replace(QString{"{%1}"}.arg(parameter.at("name").as_string().c_str()),
                             QUrl::toPercentEncoding(parameter.at("example").as_string().c_str()));
            }
        }
        const std::string verb = QString{method}.toUpper().toStdString();
        const json::value* request = described.as_object().if_contains("requestBody");
        return {verb + " " + pattern, verb, path.toStdString(),
                request == nullptr ? "" : toText(follow(*request).at_pointer("/content/application~1json/example")),
                &described};
    }

    /// Throws if the file has no such answer or content type.
    void expect(const Operation& operation, const RestReply& reply) {
        const json::value& response =
            follow(operation.described->at("responses").at(reply.status == 200 ? "200" : "default"));
        schemas_.push_back(
            response.at("content").at(reply.contentType.substr(0, reply.contentType.find(';'))).at("schema"));
        values_.push_back(reply.body.is_null() ? json::value(reply.text) : reply.body);
    }

    /// To all that has been expected since the last time.
    QString objections() {
        return objectionsOf(json::object{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                                         {"components", document_.at("components")},
                                         {"prefixItems", std::exchange(schemas_, {})}},
                            std::exchange(values_, {}));
    }

    json::value document_;
    std::vector<Operation> operations_;
    json::array schemas_;
    json::array values_;
};

const bool openApiAdded = addSuite<OpenApiTest>();

}  // namespace switchyard::test

#include "openapi_test.moc"
