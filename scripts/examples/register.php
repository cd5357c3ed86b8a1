<?php
// A registration page. It needs PHP's soap extension and three environment variables:
//   CASTELLAN_SOAP_URL=http://127.0.0.1:7878/ CASTELLAN_SOAP_USER=SITE CASTELLAN_SOAP_PASSWORD=... php -S 127.0.0.1:8080 register.php
function register($name, $password): string {
    // A command line has no escapes, so only text that cannot end its quotes may enter one.
    if (!is_string($name) || !preg_match('/\A[A-Za-z0-9]{1,16}\z/', $name)) {
        return 'A name is 1 to 16 letters and digits.';
    }
    if (!is_string($password) || !preg_match('/\A[!#-~]{4,16}\z/', $password)) {
        return 'A password is 4 to 16 letters, digits and signs, without blanks or double quotes.';
    }
    try {
        $soap = new SoapClient(null, [
            'location' => getenv('CASTELLAN_SOAP_URL') ?: 'http://127.0.0.1:7878/', 'uri' => 'urn:MaNGOS',
            'login' => getenv('CASTELLAN_SOAP_USER'), 'password' => getenv('CASTELLAN_SOAP_PASSWORD'),
        ]);
        return trim($soap->executeCommand(new SoapParam("account create \"$name\" \"$password\"", 'command')));
    } catch (SoapFault $fault) {
        if (str_contains($fault->getMessage(), 'already exist')) {
            return 'That name is taken.';
        }
        error_log('register.php: ' . trim($fault->getMessage()));
        return 'Accounts cannot be made just now. Try again later.';
    }
}
$message = $_POST ? register($_POST['name'] ?? '', $_POST['password'] ?? '') : '';
?>
<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Create an account</title>
<form method="post">
  <p><label>Name <input name="name" maxlength="16" required></label>
  <p><label>Password <input name="password" type="password" maxlength="16" required></label>
  <p><button>Create account</button> <output><?= htmlspecialchars($message) ?></output>
</form>
