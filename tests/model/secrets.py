"""Invented secrets of many kinds, as (the text around one, the part that must not survive).

They are put together here, so that no scanner takes this file for a leak.
"""

import random
import string

_random = random.Random(7)


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(_random.choice(alphabet) for _ in range(length))


def _kind(template, length, alphabet=string.ascii_letters + string.digits):
    secret = noise(length - 2, alphabet) + "A7" if "A" in alphabet else noise(length, alphabet)
    return template.replace("@@", secret), secret


HEX, CAPITALS = "0123456789abcdef", string.ascii_uppercase + string.digits
SECRETS = {
    "anthropic": _kind("sk-" + "ant-api03-@@", 90),
    "openai": _kind("sk-" + "proj-@@", 48),
    "openai, old": _kind("sk-@@", 48),
    "github": _kind("ghp" + "_@@", 36),
    "github, fine-grained": _kind("github" + "_pat_@@", 70),
    "gitlab": _kind("glpat" + "-@@", 20),
    "aws key id": _kind("AKIA@@", 16, CAPITALS),
    "aws secret": _kind("aws_secret_access_key = @@", 40),
    "google": _kind("AIza@@", 35),
    "google oauth": _kind("ya29.@@", 60),
    "slack": _kind("xoxb" + "-1234567890-@@", 24),
    "slack webhook": _kind("https://hooks.slack" + ".com/services/T01/B02/@@", 24),
    "discord webhook": _kind("https://discord" + ".com/api/webhooks/1234/@@", 60),
    "stripe": _kind("sk_" + "live_@@", 24),
    "stripe webhook": _kind("whsec" + "_@@", 32),
    "npm": _kind("npm" + "_@@", 36),
    "pypi": _kind("pypi" + "-@@", 80),
    "hugging face": _kind("hf" + "_@@", 34),
    "sendgrid": _kind("SG." + "a" * 22 + ".@@", 43),
    "twilio": _kind("SK@@", 32, HEX),
    "digitalocean": _kind("dop" + "_v1_@@", 64, HEX),
    "telegram": _kind("123456789:@@", 35),
    "vault": _kind("hvs" + ".@@", 24),
    "json web token": _kind("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.@@", 43),
    "private key": _kind("-----BEGIN OPENSSH " + "PRIVATE KEY-----\n@@\n-----END OPENSSH PRIVATE KEY-----", 20),
    "private key, cut short": _kind("-----BEGIN RSA " + "PRIVATE KEY-----\n@@", 20),
    "password in a url": _kind("postgres://app:@@@db.example.com/shop".replace("@@@", "@@" + "@"), 10),
    "token in a url": _kind("https://@@" + "@example.com/shop.git", 40, HEX),
    "signed url": _kind("https://example.com/a?sig=@@", 20),
    "bearer": _kind('curl -H "Authorization: Bearer @@"', 20),
    "basic": _kind("Authorization: Basic @@", 20),
    "cookie": _kind("Cookie: sid=@@", 20),
    "curl user": _kind("curl -u admin:@@ example.com", 10),
    "mysql": _kind("mysql -u root -p@@", 10),
    "environment": _kind("DB_PASSWORD=@@", 8, string.ascii_lowercase),
    "json": _kind('{"client_secret": "@@"}', 12, string.ascii_lowercase),
    "yaml": _kind("password: @@", 9, string.ascii_lowercase),
    "flag": _kind("deploy --token @@", 12, string.ascii_lowercase),
    "azure": _kind("AccountName=shop;AccountKey=@@==;", 20),
    "prose": _kind("the password is @@", 10),
    "japanese prose": _kind("パスワードは@@", 10),
    "a dollar first": _kind("DB_PASSWORD=$u@@", 10),
    "markdown": _kind("**Password:** @@", 10, string.ascii_lowercase),
    "a slash in a url's password": _kind("postgres://app:ab/@@" + "@db/shop", 10),
    "an ampersand": _kind("password=Tr0ub&@@", 10),
    "xml": _kind("<password>@@</password>", 10, string.ascii_lowercase),
    "long flag": _kind("deploy --db-password @@", 10, string.ascii_lowercase),
    "redis": _kind("redis-cli -h db -a @@", 10, string.ascii_lowercase),
    "prose with a purpose": _kind("my password for staging is @@!", 10),
    "prose with a colon": _kind("the API key for the prod db: @@", 10),
    "unnamed": _kind("try @@", 48),
}
