#include "support/programs.h"
#include "support/sample_service.h"

namespace switchyard::test {

class CurlTest : public QObject {
    Q_OBJECT

private slots:
    void theManualsFirstChangeWorksAsWritten() {
        SampleService shop;
        QString script = toQString(readFile(SOURCE_DIR "/docs/rest.md")).section("```sh\n", 1, 1).section("```", 0, 0);
        script.replace("http://127.0.0.1:7700", toQString(shop.url));
        const Ran ran =
            runProgram("bash", {"-e", "-c", "unset http_proxy all_proxy; cd \"$0\"\n" + script, shop.folder.path()});
        QCOMPARE(ran.code, 0);
        VERIFY_CONTAINS(ran.output, "\"dry_run\":true");
        const RestReply audit = shop.get("/v1/audit");
        QCOMPARE(audit.at("/changes/1/edits/0/after/reason") + audit.at("/changes/0/edits/0/after"), "flash salenull");
    }
};

const bool curlAdded = addSuite<CurlTest>();

}  // namespace switchyard::test

#include "curl_test.moc"
