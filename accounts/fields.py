"""Columns that follow a player's name, however the row is written (`bulk_create` too)."""

from django.db import models

from accounts.names import name_key, name_shape


class NameKeyField(models.TextField[str, str]):
    derive = staticmethod(name_key)

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        value = self.derive(model_instance.serializable_value("username"))
        setattr(model_instance, self.attname, value)
        return value


class NameShapeField(NameKeyField):
    derive = staticmethod(name_shape)
