<?php
// Usage: soap_client.php URL DIALECT NAME PASSWORD COMMAND...
// DIALECT is wsdl, soap12, or the namespace to call in without a WSDL.
[, $url, $dialect, $name, $password] = $argv;
$options = ['login' => $name, 'password' => $password];
$soap = match ($dialect) {
    'wsdl' => new SoapClient("$url?wsdl", $options + ['cache_wsdl' => WSDL_CACHE_NONE]),
    'soap12' => new SoapClient(null, $options + ['location' => $url, 'uri' => 'urn:MaNGOS', 'soap_version' => SOAP_1_2]),
    default => new SoapClient(null, $options + ['location' => $url, 'uri' => $dialect, 'style' => SOAP_RPC]),
};
foreach (array_slice($argv, 5) as $line) {
    try {
        echo 'ok: ' . ($dialect === 'wsdl'
            ? $soap->executeCommand(['command' => $line])->result
            : $soap->executeCommand(new SoapParam($line, 'command')));
    } catch (SoapFault $fault) {
        echo 'fault: ' . $fault->getMessage();
    }
}
