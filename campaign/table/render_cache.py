import hashlib
import json


def hash_of(values: object) -> str:
    return hashlib.blake2s(json.dumps(values).encode(), digest_size=16).hexdigest()
